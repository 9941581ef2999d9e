package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CounterRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a process prints at its end under {@code TR_PrintCompStats}, {@code TR_PrintCompTime} and the like. */
final class Statistics {
    /** Any count, but no sum of counts that could overflow. */
    static final String COUNT = "([0-9]{1,12})";

    private static final String HEADING = "Number of compilations per level:";
    private static final String TIMING = "JIT: env var TR_PrintCompTime is set";
    private static final Pattern LEVEL =
            Pattern.compile("Level=([0-9]{1,2})\\s+numComp=" + COUNT + "(?:\\s+numRemoteComp=" + COUNT + ")?");
    private static final Pattern THREAD =
            Pattern.compile("(#PERF:\\s++)?Time spent in compilation thread =\\s*" + COUNT + " ms");
    private static final Pattern FIGURE =
            Pattern.compile("([A-Za-z ]{1,50}?) ?= ?" + COUNT + "(?: \\(forced=[0-9]+\\))?");

    private static final Map<String, String> COUNTERS = Map.of(
            "NumJNIMethodsCompiled", "jni_methods_compiled",
            "NumMethodsFoundInSharedCache", "methods_found_in_shared_cache",
            "NumMethodsTakenFromSharedCache", "methods_taken_from_shared_cache",
            "NumAotedMethods", "aot_methods_compiled",
            "NumberOfAotedMethodsThatWereRecompiled", "aot_methods_recompiled",
            "Classes loaded", "classes_loaded",
            "Compilation queue peak size", "compile_queue_peak",
            "Compilation queue size at shutdown", "compile_queue_at_shutdown");

    /** By the level's number. */
    final Map<Integer, Long> compilations = new TreeMap<>();

    private final Map<Integer, Long> remote = new TreeMap<>();
    private final Map<String, Long> figures = new LinkedHashMap<>();
    private final List<Long> threadMillis = new ArrayList<>();

    /** The log repeats the threads' times. */
    private final List<Long> loggedThreadMillis = new ArrayList<>();

    private @Nullable MessageTable messages;

    /** The latest of a server's earlier tables that has its closing line. */
    private @Nullable MessageTable closedMessages;

    private int messageTables;

    /** Whether a line is of another process's statistics. Only a server prints its messages more than once. */
    boolean areRepeatedBy(String text) {
        if (text.startsWith("Level=")) {
            Matcher level = LEVEL.matcher(text);
            return level.matches() && compilations.containsKey(Integer.valueOf(level.group(1)));
        }
        return (text.equals(HEADING) && !compilations.isEmpty())
                || (text.startsWith(TIMING) && !threadMillis.isEmpty())
                || (MessageTable.isOpenedBy(text) && messages != null && messages.isBegun() && role() != Role.SERVER);
    }

    /** Takes a line if it is one of the statistics. */
    boolean add(String text) {
        if (MessageTable.isOpenedBy(text)) {
            if (messages == null || messages.isBegun()) {
                closedMessages = messages != null && messages.isClosed() ? messages : closedMessages;
                messages = new MessageTable();
                messageTables++;
            }
            return true;
        }
        return text.equals(HEADING)
                || (messages != null && messages.add(text))
                || (text.startsWith("Level=") && addLevel(text))
                || (text.endsWith(" ms") && addThread(text))
                || (!compilations.isEmpty() && addFigure(text));
    }

    private boolean addLevel(String text) {
        Matcher line = LEVEL.matcher(text);
        if (!line.matches()) {
            return false;
        }
        Integer level = Integer.valueOf(line.group(1));
        compilations.put(level, Long.valueOf(line.group(2)));
        remote.put(level, line.group(3) == null ? 0 : Long.parseLong(line.group(3)));
        return true;
    }

    private boolean addThread(String text) {
        Matcher line = THREAD.matcher(text);
        return line.matches()
                && (line.group(1) == null ? threadMillis : loggedThreadMillis).add(Long.valueOf(line.group(2)));
    }

    private boolean addFigure(String text) {
        Matcher line = FIGURE.matcher(text);
        String name = line.matches() ? COUNTERS.get(line.group(1)) : null;
        return name != null && figures.putIfAbsent(name, Long.valueOf(line.group(2))) == null;
    }

    /** Whether any were printed to the console. */
    boolean arePrinted() {
        return !compilations.isEmpty() || !threadMillis.isEmpty() || messages != null;
    }

    @Nullable
    Role role() {
        if (remote.values().stream().anyMatch(count -> count > 0)) {
            return Role.CLIENT;
        }
        MessageTable kept = keptMessages();
        return kept == null ? null : kept.role();
    }

    private boolean isLastTableCut() {
        return closedMessages != null && messages != null && !messages.isClosed();
    }

    private @Nullable MessageTable keptMessages() {
        return isLastTableCut() ? closedMessages : messages;
    }

    /** Emits these counters, with the threads' times of the process's log if the console lacks them. */
    void emit(Statistics ofLog, Trace trace, RowSink sink) {
        compilations.forEach((level, n) -> sink.add(new CounterRow("compilations", Level.nameOf(level), n)));
        remote.forEach((level, n) -> sink.add(new CounterRow("remote_compilations", Level.nameOf(level), n)));
        figures.forEach((name, value) -> sink.add(new CounterRow(name, null, value)));
        List<Long> millis = threadMillis.isEmpty() ? ofLog.loggedThreadMillis : threadMillis;
        for (int i = 0; i < millis.size(); i++) {
            sink.add(new CounterRow("compile_thread_cpu_ms", Integer.toString(i + 1), millis.get(i)));
        }
        MessageTable kept = keptMessages();
        if (kept != null) {
            kept.emit(trace, sink);
        }
        if (isLastTableCut()) {
            trace.partial("the last table of messages is cut short; kept the last whole one");
        } else if (messageTables > 1) {
            trace.remark(
                    "kept the last of " + messageTables + " tables of messages, as a server's counts are cumulative");
        }
    }
}
