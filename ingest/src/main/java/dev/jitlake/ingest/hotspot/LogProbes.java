package dev.jitlake.ingest.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.trace.Content;
import dev.jitlake.ingest.trace.CorruptTraceException;
import dev.jitlake.ingest.trace.NothingCompleteException;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.schemas.Ids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises a main log, and the file that a compiler thread leaves behind when its VM is killed. */
final class LogProbes {
    static final String MAIN = "hotspot-log";
    static final String THREAD = "hotspot-thread-log";

    private static final Pattern MAIN_START = Pattern.compile("\uFEFF?\\s*(<\\?xml[^>]*>\\s*)?<hotspot_log[ >]");
    private static final Pattern THREAD_START = Pattern.compile("\uFEFF?<start_compile_thread ");

    /** Enough tasks for their times to tell apart two runs of one program. */
    private static final int TASKS_IN_IDENTITY = 16;

    private LogProbes() {}

    static @Nullable Probe probe(Source source, byte[] head) throws IOException {
        int length = Math.min(head.length, 256);
        String start = new String(head, 0, length, UTF_8);
        boolean main = MAIN_START.matcher(start).lookingAt();
        if (!main && !THREAD_START.matcher(start).lookingAt()) {
            if (start.contains("\0")
                    && MAIN_START.matcher(start.replaceAll("[\\x00\uFFFD]", "")).lookingAt()) {
                throw new CorruptTraceException(source, "a compilation log saved as UTF-16; convert it back to UTF-8");
            }
            return null;
        } else if (start.contains("\r<") && !start.contains("\n")) {
            throw new CorruptTraceException(
                    source, "a compilation log whose lines end in CR alone; convert them to LF");
        }
        try (Content content = source.open()) {
            LogScanner scanner = new LogScanner(content);
            return main ? main(scanner) : thread(scanner);
        }
    }

    /** In containers, pid and start can repeat. The address and time of the first compiled code do not. */
    private static Probe main(LogScanner scanner) throws IOException {
        LogHeader header = LogHeader.read(scanner);
        if (header == null) {
            throw new NothingCompleteException(MAIN, "the file ends inside its first element");
        }
        String process = header.pid() + "/" + header.startedAt().toEpochMilli();
        Tag tag = scanner.next();
        while (tag != Tag.NMETHOD && tag != Tag.END_TTY && tag != Tag.END) {
            tag = scanner.next();
        }
        String identity = tag == Tag.END ? Probe.TENTATIVE + process : process + "/" + Ids.run(scanner.element.line());
        return new Probe(MAIN, HotSpot.affinity(header.pid()), header.startedAt(), identity, null, null);
    }

    private static Probe thread(LogScanner scanner) throws IOException {
        if (scanner.next() != Tag.START_COMPILE_THREAD) {
            throw new NothingCompleteException(THREAD, "the file ends inside its first element");
        }
        long pid = scanner.element.integer(Attribute.PROCESS);
        long thread = scanner.element.require(Attribute.THREAD).number(Attribute.THREAD, 0);
        List<String> lines = new ArrayList<>(List.of(scanner.element.line()));
        Map<Integer, JvmMethod> tasks = new HashMap<>();
        scanner.mode = LogScanner.Mode.ELEMENTS;
        for (Tag tag = scanner.next(); tag != Tag.END; tag = scanner.next()) {
            if (tag == Tag.TASK) {
                if (lines.size() <= TASKS_IN_IDENTITY) {
                    lines.add(scanner.element.line());
                }
                tasks.put(scanner.element.integer(Attribute.COMPILE_ID), LogNames.spelledMethod(scanner));
            }
        }
        String identity = (lines.size() > TASKS_IN_IDENTITY ? "" : Probe.TENTATIVE) + pid + "/thread/"
                + Ids.run(lines.toArray(new String[0]));
        return new Probe(THREAD, HotSpot.affinity(pid), null, identity, null, new ThreadFile(pid, thread, tasks));
    }

    /** @param tasks the methods of its compiles, by id */
    record ThreadFile(long pid, long thread, Map<Integer, JvmMethod> tasks) {}
}
