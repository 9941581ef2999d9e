package dev.jitlake.lab.dotnet;

import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The CPU time that .NET processes spend compiling. The JIT runs on the program's own threads, and the runtime tells only
 * its elapsed time, which grows whenever it waits for a core. So the profiler reads the thread's clock around each compile.
 */
public final class JitClock {
    private static final String TOTALS = "jit-times";

    private final Profiler profiler;

    /** @param option the one that needs it, for messages */
    public JitClock(String option) {
        profiler = new Profiler(System.getenv(), option);
    }

    /** Has each .NET process of a command keep its total in the folder. */
    public void attach(ProcessBuilder command, Path folder) throws IOException {
        profiler.attach(command, folder);
        command.environment()
                .put(
                        "JITLAKE_JIT_TIMES",
                        Files.createDirectory(folder.resolve(TOTALS)).toString());
    }

    /** The sum over those processes; 0 if none loaded the profiler. */
    public long nanosIn(Path folder) throws IOException {
        long nanos = 0;
        for (Path file : Folders.list(folder.resolve(TOTALS))) {
            ByteBuffer total = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder());
            nanos += total.hasRemaining() ? total.getLong() : 0;
        }
        return nanos;
    }
}
