package dev.jitlake.lab.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.hotspot.ThreadFiles;
import dev.jitlake.ingest.jvm.Escapes;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A compiler thread of a running VM, seen from outside: its own log, to which it adds each task before it reports that
 * as done, and its CPU time. Asking the VM for either would run Java code there.
 */
final class CompilerThread implements Closeable {
    private static final String END = "</task>\n";
    private static final Pattern START =
            Pattern.compile("<task compile_id='(\\d+)'(?: compile_kind='\\w+')? method='([^']*)'([^>]*)>");
    private static final Pattern OSR_BCI = Pattern.compile(" osr_bci='(\\d+)'");
    private static final Pattern DONE = Pattern.compile("<task_done success='1' nmsize='(\\d+)'");
    private static final long POLL_NANOS = 20_000;

    private final Path proc;
    private final RandomAccessFile log;
    private String firstLine = "";
    private long position;

    /** A finished task, and where it stands in the thread's log. Without code, its {@code codeBytes} is 0. */
    record Task(CompilerThread thread, long offset, int length, int id, String method, int osrBci, int codeBytes) {
        boolean isOk() {
            return codeBytes > 0;
        }
    }

    CompilerThread(long pid, Path file) throws IOException {
        proc = inProc(pid, file);
        log = new RandomAccessFile(file.toFile(), "r");
        // Or else a killed VM would leave it behind, and one that exits would copy it into its main log, for nothing.
        Files.delete(file);
    }

    static Path inProc(long pid, Path file) {
        return Path.of("/proc", Long.toString(pid), "task", ThreadFiles.threadOf(file));
    }

    /** Known once it has finished a task. */
    boolean isC2() {
        return firstLine.contains("name='C2");
    }

    byte[] firstLine() {
        return firstLine.getBytes(ISO_8859_1);
    }

    /** The tasks that it has finished since the last call. */
    List<Task> newTasks() throws IOException {
        String text = new String(read(position, Math.toIntExact(log.length() - position)), ISO_8859_1);
        if (position == 0) {
            firstLine = text.substring(0, text.indexOf('\n') + 1);
        }
        List<Task> tasks = new ArrayList<>();
        Matcher start = START.matcher(text);
        int from = 0;
        for (int end = text.indexOf(END); end >= 0; end = text.indexOf(END, from)) {
            boolean isTask = start.region(from, end).find();
            from = end + END.length();
            if (isTask) {
                Matcher osr = OSR_BCI.matcher(start.group(3));
                Matcher done = DONE.matcher(text).region(text.lastIndexOf("<task_done", end), end);
                tasks.add(new Task(
                        this,
                        position + start.start(),
                        from - start.start(),
                        Integer.parseInt(start.group(1)),
                        Escapes.undoInLog(new String(start.group(2).getBytes(ISO_8859_1), UTF_8)),
                        osr.find() ? Integer.parseInt(osr.group(1)) : Root.STANDARD_ENTRY,
                        done.lookingAt() ? Integer.parseInt(done.group(1)) : 0));
            }
        }
        position += from;
        return tasks;
    }

    byte[] read(Task task) throws IOException {
        return read(task.offset(), task.length());
    }

    private byte[] read(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        log.seek(offset);
        log.readFully(bytes);
        return bytes;
    }

    /** Waits until it sleeps, since the kernel adds to a running thread's time only at each tick. */
    long cpuNanosAtRest() throws IOException {
        long nanos = cpuNanos();
        for (long before = -1; before != nanos; nanos = cpuNanos()) {
            before = nanos;
            while (isRunning()) {
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
        return nanos;
    }

    long cpuNanos() throws IOException {
        String line = Files.readString(proc.resolve("schedstat"));
        return Long.parseLong(line.substring(0, line.indexOf(' ')));
    }

    private boolean isRunning() throws IOException {
        String line = Files.readString(proc.resolve("stat"), ISO_8859_1);
        return line.charAt(line.lastIndexOf(')') + 2) == 'R';
    }

    @Override
    public void close() throws IOException {
        log.close();
    }
}
