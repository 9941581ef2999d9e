package dev.jitlake.notebooks;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a program that does not outlive this process, however that ends. */
final class Tethered {
    /** Time for Jupyter to end its kernels. */
    private static final int GRACE_SECONDS = 15;

    /**
     * The shell becomes the program, and leaves a watcher on the pipe from this process. The pipe closes even if this
     * process is killed and runs no hook.
     */
    private static final String TETHER =
            "exec 3<&0; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec \"$@\" </dev/null 3<&-";

    private Tethered() {}

    /** Runs a command on this process's standard output and error, and returns its exit status. */
    static int run(List<String> command, Map<String, String> environment) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", TETHER, "sh"));
        words.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(Redirect.INHERIT).redirectError(Redirect.INHERIT);
        builder.environment().putAll(environment);
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(process)));
        try {
            return process.waitFor();
        } finally {
            end(process);
        }
    }

    private static void end(Process process) {
        if (!process.isAlive()) {
            return;
        }
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS)
                .join();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
