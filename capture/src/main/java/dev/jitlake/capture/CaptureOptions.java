package dev.jitlake.capture;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a capture is told, whatever the runtime.
 *
 * @param labels added to those of the workload, and winning over them
 * @param parallel how many shards run at once
 * @param timeout for each child process; null for no limit
 */
public record CaptureOptions(
        Path out,
        Sweep sweep,
        Map<String, String> labels,
        int repeats,
        int parallel,
        @Nullable Duration timeout) {}
