package dev.jitlake.lab.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The flags that a running VM's C2 obeys. A VM accepts any flag at any time, and most would then do nothing, or harm. */
public final class LiveFlags {
    private static final List<String> NAMES = read();

    private LiveFlags() {}

    public static boolean has(String flag) {
        return NAMES.contains(flag);
    }

    static void require(String flag) {
        if (!has(flag)) {
            throw new UsageException("--frozen cannot sweep " + flag + ": C2 does not read it, or the VM must have it"
                    + " from its start. Sweep it without --frozen, or fix it with --flag. --frozen takes "
                    + String.join(", ", NAMES));
        }
    }

    private static List<String> read() {
        try (InputStream in = LiveFlags.class.getResourceAsStream("live-flags.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
