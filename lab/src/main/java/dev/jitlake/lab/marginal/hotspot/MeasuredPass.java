package dev.jitlake.lab.marginal.hotspot;

import dev.jitlake.capture.files.FinishedParts;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.lab.steps.StepsWriter;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.LiveVm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one VM has measured: a run of the natural compiles, and its steps file. Both are written anew from time to time,
 * so that a kill loses little and the VM is still one run.
 */
final class MeasuredPass {
    private static final String FOLDER = "marginal";
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    /** Keeps the writing, which grows with the pass, to a small share of the time. */
    private static final int WORK_PER_WRITING = 10;

    private final LiveVm vm;
    private final boolean isResumable;
    private final List<String> names = new ArrayList<>();
    private final List<Compiled> naturals = new ArrayList<>();
    private final List<MeasuredRoot> measured = new ArrayList<>();
    private long due = System.nanoTime() + INTERVAL.toNanos();
    private int versions;
    private @Nullable Path written;

    MeasuredPass(LiveVm vm, boolean isResumable) {
        this.vm = vm;
        this.isResumable = isResumable;
    }

    /** @param steps null for a root without inlines */
    void add(String name, Compiled natural, @Nullable MeasuredRoot steps) throws IOException {
        names.add(name);
        naturals.add(natural);
        if (steps != null) {
            measured.add(steps);
        }
        if (isResumable && System.nanoTime() - due > 0) {
            write(FOLDER + "-" + ++versions);
        }
    }

    void finish() throws IOException {
        write(FOLDER);
    }

    private void write(String folder) throws IOException {
        if (naturals.stream().noneMatch(Compiled::isOk)) {
            return;
        }
        long start = System.nanoTime();
        Path trace = vm.writePass(folder, naturals, List.of(), Map.of());
        StepsWriter.write(trace, measured);
        // Two marked versions would count their roots twice.
        if (written != null) {
            FinishedParts.delete(written);
        }
        written = Folders.parentOf(trace);
        if (isResumable) {
            FinishedParts.mark(written, names);
        }
        long end = System.nanoTime();
        due = end + Math.max(INTERVAL.toNanos(), WORK_PER_WRITING * (end - start));
    }
}
