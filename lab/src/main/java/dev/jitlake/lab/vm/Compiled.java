package dev.jitlake.lab.vm;

import dev.jitlake.lab.vm.CompilerThread.Task;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What came of asking for one compile. */
public final class Compiled {
    private final Root root;
    private final @Nullable Task task;
    private final long cpuNanos;

    /** @param task null if the VM would not begin */
    Compiled(Root root, @Nullable Task task, long cpuNanos) {
        this.root = root;
        this.task = task;
        this.cpuNanos = cpuNanos;
    }

    public Root root() {
        return root;
    }

    /** Whether code was installed. If not, the numbers here mean nothing. */
    public boolean isOk() {
        return task != null && task.isOk();
    }

    public int compileId() {
        return task == null ? -1 : task.id();
    }

    /** The log's {@code nmsize}, as in {@code compilations.code_bytes}. It is known with logging off too. */
    public int codeBytes() {
        return task == null ? 0 : task.codeBytes();
    }

    /** The CPU time of the compiler thread, which writing the log adds to. */
    public long cpuNanos() {
        return cpuNanos;
    }

    /** A compiler thread's file with this task alone. It can be read until the visit ends, even after a crash. */
    public byte[] log() throws IOException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        if (task != null) {
            log.write(task.thread().firstLine());
            log.write(task.thread().read(task));
        }
        return log.toByteArray();
    }

    @Nullable
    Task task() {
        return task;
    }
}
