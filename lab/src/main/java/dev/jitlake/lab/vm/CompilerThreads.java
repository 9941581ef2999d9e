package dev.jitlake.lab.vm;

import dev.jitlake.capture.hotspot.ThreadFiles;
import dev.jitlake.lab.vm.CompilerThread.Task;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All compiler threads of a VM. Any of them may take the next task. */
final class CompilerThreads implements Closeable {
    private static final long IDLE_MILLIS = 20;

    private final List<CompilerThread> threads = new ArrayList<>();

    void open(long pid) throws IOException {
        for (Path file : ThreadFiles.of(pid)) {
            // An earlier process of this id may have left its files behind.
            if (Files.exists(CompilerThread.inProc(pid, file))) {
                threads.add(new CompilerThread(pid, file));
            }
        }
    }

    Map<CompilerThread, Long> cpuNanos() throws IOException {
        Map<CompilerThread, Long> nanos = new HashMap<>();
        for (CompilerThread thread : threads) {
            nanos.put(thread, thread.cpuNanos());
        }
        return nanos;
    }

    /** When compiling is stopped, what was queued is dropped, but a compile that has begun goes on to its end. */
    void awaitIdle() throws IOException, InterruptedException {
        Map<CompilerThread, Long> before = new HashMap<>();
        do {
            for (CompilerThread thread : threads) {
                before.put(thread, thread.cpuNanosAtRest());
            }
            Thread.sleep(IDLE_MILLIS);
        } while (!before.equals(cpuNanos()));
    }

    /** Those that were finished since the last call. */
    List<Task> newTasks() throws IOException {
        List<Task> tasks = new ArrayList<>();
        for (CompilerThread thread : threads) {
            tasks.addAll(thread.newTasks());
        }
        return tasks;
    }

    /** Of {@link #newTasks}, those with which C2 installed code. */
    List<Task> newCodeOfC2() throws IOException {
        return newTasks().stream()
                .filter(task -> task.isOk() && task.thread().isC2())
                .toList();
    }

    @Override
    public void close() throws IOException {
        for (CompilerThread thread : threads) {
            thread.close();
        }
    }
}
