package dev.jitlake.ingest.hotspot.log;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.IdleThreads;
import dev.jitlake.ingest.reader.Pieces;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has idle threads parse the tasks that come next, in stretches that end with a task. On every JDK a task defines all
 * the ids that it uses. A stretch counts only if it holds whole tasks and nothing else. With the start of a compiler
 * thread, a fragment or any damage in it, it goes back to the one scanner that reads the file in order.
 */
final class ReadAhead {
    private static final int STRETCH_BYTES = 1 << 18;
    private static final int STRETCHES_PER_HELPER = 12;
    private static final byte[] END_OF_TASK = "\n</task>".getBytes(US_ASCII);

    private record Stretch(byte[] bytes, int length) {}

    /** @param tasks null if the stretch does not count */
    private record Parsed(Stretch stretch, @Nullable List<ParsedTask> tasks, long lines) {}

    private final LogScanner scanner;
    private final LogMethods methods;
    private final Consumer<ParsedTask> consumer;
    private final Deque<byte[]> spare = new ArrayDeque<>();

    /** The first stretch that did not count and those after it, the last first. */
    private final Deque<Stretch> refused = new ArrayDeque<>();

    /** Up to here the scanner must read by itself. */
    private long resumeAt;

    ReadAhead(LogScanner scanner, LogMethods methods, Consumer<ParsedTask> consumer) {
        this.scanner = scanner;
        this.methods = methods;
        this.consumer = consumer;
    }

    /** Takes as many tasks as it can from a scanner that stands between two, if there is a thread to help. */
    void takeTasks(@Nullable String compiler) throws IOException {
        if (scanner.bytesRead() < resumeAt || IdleThreads.count() == 0) {
            return;
        }
        LogInput input = scanner.release();
        try (Pieces<Parsed> pieces = new Pieces<>(STRETCHES_PER_HELPER, this::take)) {
            while (refused.isEmpty()) {
                Stretch stretch = cut(input);
                if (stretch == null) {
                    break;
                }
                pieces.add(() -> parse(stretch, compiler));
            }
            pieces.finish();
        }
        int alone = refused.isEmpty() ? STRETCH_BYTES : refused.getLast().length;
        while (!refused.isEmpty()) {
            Stretch stretch = refused.pop();
            input.giveBack(stretch.bytes, 0, stretch.length);
        }
        resumeAt = input.position() + alone;
    }

    /** Null if no task ends in the next bytes. */
    private @Nullable Stretch cut(LogInput input) {
        byte[] bytes =
                spare.isEmpty() ? new byte[STRETCH_BYTES + LogInput.STEP_BYTES + ByteSearch.PADDING] : spare.pop();
        int length = 0;
        for (int count = 0; count >= 0 && length < STRETCH_BYTES; length += Math.max(count, 0)) {
            count = input.readAhead(bytes, length);
        }
        int end = endOfLastTask(bytes, length);
        input.giveBack(Arrays.copyOfRange(bytes, end, length), 0, length - end);
        return end == 0 ? null : new Stretch(bytes, end);
    }

    private static int endOfLastTask(byte[] bytes, int length) {
        for (int end = length - 1; end > END_OF_TASK.length; end--) {
            if (bytes[end] == '\n') {
                int to = bytes[end - 1] == '\r' ? end - 1 : end;
                if (bytes[to - 2] == 'k'
                        && Arrays.equals(bytes, to - END_OF_TASK.length, to, END_OF_TASK, 0, END_OF_TASK.length)) {
                    return end + 1;
                }
            }
        }
        return 0;
    }

    private Parsed parse(Stretch stretch, @Nullable String compiler) {
        LogScanner lines = scanner.over(stretch.bytes, stretch.length);
        TaskParser parser = new TaskParser(lines, methods);
        List<ParsedTask> tasks = new ArrayList<>();
        try {
            for (Tag tag = lines.next(); tag != Tag.END; tag = lines.next()) {
                ParsedTask task = tag == Tag.TASK ? parser.task(compiler) : null;
                if (task != null && task.isFinished()) {
                    tasks.add(task);
                } else if (tag != Tag.OTHER) {
                    return new Parsed(stretch, null, 0);
                }
            }
        } catch (CorruptTraceException e) {
            return new Parsed(stretch, null, 0); // The scanner will find it too, and knows the line.
        }
        return new Parsed(stretch, lines.hasStrays() ? null : tasks, lines.linesOfStretch());
    }

    private void take(Parsed parsed) {
        if (parsed.tasks == null || !refused.isEmpty()) {
            refused.push(parsed.stretch);
        } else {
            parsed.tasks.forEach(consumer);
            scanner.skipLines(parsed.lines);
            spare.push(parsed.stretch.bytes);
        }
    }
}
