package dev.jitlake.lab.tune.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Follows the CPU time of VMs' compiler threads from outside, in Linux's {@code /proc}. HotSpot's own totals are elapsed
 * times, which grow whenever a compiler waits for a core, and an agent would give the JIT more to compile. A thread's time
 * goes with it, so it is polled, and up to one period of its last work is missed.
 */
final class CompilerThreads implements AutoCloseable {
    private static final long PERIOD_NS = 10_000_000;
    private static final Path PROC = Path.of("/proc");

    /** The kernel keeps 15 characters of a name. */
    private static final Pattern COMPILER = Pattern.compile("(C[12]|JVMCI\\S*) Co");

    private final Path markers;
    private final Map<Path, Vm> vms = new HashMap<>();
    private final Thread poller = new Thread(this::pollUntilClosed, "compiler-threads");
    private volatile boolean isClosed;

    private static final class Vm {
        private final Path process;
        private final String name;
        private final boolean isJmhFork;
        private final Map<Path, Long> compilers = new HashMap<>();
        private final Set<Path> others = new HashSet<>();

        Vm(Path process) {
            this.process = process;
            name = read(process.resolve("comm"));
            isJmhFork = VmCost.isJmhFork(read(process.resolve("cmdline")));
        }

        void poll() {
            for (Path thread : list(process.resolve("task"))) {
                if (compilers.containsKey(thread) || (!others.contains(thread) && isCompiler(thread))) {
                    String nanos = read(thread.resolve("schedstat")).split(" ", 2)[0];
                    compilers.merge(thread, nanos.isEmpty() ? 0 : Long.parseLong(nanos), Math::max);
                }
            }
        }

        private boolean isCompiler(Path thread) {
            String own = read(thread.resolve("comm"));
            // A thread has the name of the process until it has given itself one.
            if (!own.equals(name)) {
                others.add(thread);
            }
            return COMPILER.matcher(own).lookingAt();
        }

        VmCost cost() {
            return new VmCost(
                    isJmhFork,
                    compilers.values().stream().mapToLong(Long::longValue).sum());
        }
    }

    /** @param markers a folder in which each VM leaves a file that is named after its process id */
    CompilerThreads(Path markers) {
        if (!Files.exists(PROC.resolve("self/schedstat"))) {
            throw new JitlakeException("--goal jit-time reads /proc/PID/schedstat, which this system lacks");
        }
        this.markers = markers;
        poller.setDaemon(true);
        poller.start();
    }

    private void pollUntilClosed() {
        while (!isClosed) {
            for (Path marker : list(markers)) {
                vms.computeIfAbsent(marker, file -> new Vm(PROC.resolve(file.getFileName())))
                        .poll();
            }
            LockSupport.parkNanos(PERIOD_NS);
        }
    }

    /** Stops, and gives each VM's nanoseconds. */
    List<VmCost> costs() throws InterruptedException {
        close();
        poller.join();
        return vms.values().stream().map(Vm::cost).toList();
    }

    @Override
    public void close() {
        isClosed = true;
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }

    private static List<Path> list(Path folder) {
        try {
            return Folders.list(folder);
        } catch (IOException | UncheckedIOException ended) {
            return List.of();
        }
    }
}
