package dev.jitlake.ingest.hotspot.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.schemas.Ids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises a main log, and the file that a compiler thread leaves behind when its VM is killed. */
public final class LogProbes {
    static final String MAIN = CompileKey.LOG;
    static final String THREAD = CompileKey.THREAD_LOG;

    /** A byte-order mark, or stray characters. */
    private static final String GAP = "\\s*+\\P{Cntrl}{0,3}?\\s*+";

    private static final Pattern MAIN_START = Pattern.compile(GAP + "(<\\?xml[^>]*>" + GAP + ")?<hotspot_log[ >]");
    private static final Pattern THREAD_START = Pattern.compile(GAP + "<start_compile_thread ");

    /** Enough tasks for their times to tell apart two runs of one program. */
    private static final int TASKS_IN_IDENTITY = 16;

    private LogProbes() {}

    public static @Nullable Probe probe(Source source, byte[] head) throws IOException {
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
        Element element = scanner.element;
        String identity = null;
        Map<Integer, Long> queuedMs = new HashMap<>();
        List<CompileKey.Mark> marks = new ArrayList<>();
        List<Long> threads = new ArrayList<>();
        int ofJvmci = 0;
        for (Tag tag = scanner.next(); tag != Tag.END; tag = scanner.next()) {
            // The passes that a capture cuts from one VM's log share a header, but no compile.
            boolean isOfPass = tag == Tag.TASK_QUEUED && element.has(Attribute.CPU_NS);
            if (identity == null && (isOfPass || tag == Tag.NMETHOD || tag == Tag.END_TTY)) {
                identity = process + "/" + Ids.run(element.line());
            }
            if (isOfPass || tag == Tag.END_TTY) {
                break;
            } else if (tag == Tag.THREAD_LOGFILE) {
                threads.add(element.number(Attribute.THREAD, MatchKey.UNKNOWN));
            } else if (tag == Tag.TASK_QUEUED || tag == Tag.NMETHOD) {
                int id = element.integer(Attribute.COMPILE_ID);
                boolean isOfJvmci = element.is(Attribute.COMPILER, Compilers.JVMCI);
                if (isOfJvmci ? CompileKey.isSampledOfJvmci(id, ofJvmci++) : CompileKey.isSampled(id)) {
                    // The mark of the installed code takes the place of the task's.
                    long ms = millisOf(element);
                    long fromMs = queuedMs.computeIfAbsent(id, first -> ms);
                    marks.add(LogNames.spelledMethod(scanner)
                            .mark(id, fromMs, tag == Tag.NMETHOD ? ms : MatchKey.UNKNOWN));
                }
            }
        }
        MatchKey key = new CompileKey(
                MAIN, header.pid(), header.startedAt().toEpochMilli(), true, threads, marks, Prefixes.NONE);
        return new Probe(
                MAIN, key, header.startedAt(), identity == null ? Probe.TENTATIVE + process : identity, null, null);
    }

    private static long millisOf(Element element) throws CorruptTraceException {
        Long stamp = element.stamp();
        return stamp == null ? MatchKey.UNKNOWN : stamp / 1_000_000;
    }

    private static Probe thread(LogScanner scanner) throws IOException {
        Tag first = scanner.next();
        if ((first == Tag.TEXT ? scanner.next() : first) != Tag.START_COMPILE_THREAD) {
            throw new NothingCompleteException(THREAD, "the file ends inside its first element");
        }
        long pid = scanner.element.integer(Attribute.PROCESS);
        long thread = scanner.element.require(Attribute.THREAD).number(Attribute.THREAD, 0);
        List<String> lines = new ArrayList<>(List.of(scanner.element.line()));
        List<CompileKey.Mark> marks = new ArrayList<>();
        scanner.mode = LogScanner.Mode.ELEMENTS;
        for (Tag tag = scanner.next(); tag != Tag.END; tag = scanner.next()) {
            if (tag == Tag.TASK) {
                if (lines.size() <= TASKS_IN_IDENTITY) {
                    lines.add(scanner.element.line());
                }
                int id = scanner.element.integer(Attribute.COMPILE_ID);
                if (CompileKey.isSampled(id)) {
                    long ms = millisOf(scanner.element);
                    marks.add(LogNames.spelledMethod(scanner).mark(id, ms, ms));
                }
            }
        }
        String identity = (lines.size() > TASKS_IN_IDENTITY ? "" : Probe.TENTATIVE) + pid + "/thread/"
                + Ids.run(lines.toArray(new String[0]));
        MatchKey key = new CompileKey(THREAD, pid, MatchKey.UNKNOWN, true, List.of(thread), marks, Prefixes.NONE);
        return new Probe(THREAD, key, null, identity, null, pid);
    }
}
