package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.hotspot.text.Compile;
import dev.jitlake.ingest.trace.Content;
import dev.jitlake.ingest.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Which method each compile id of a process stood for, and when: all that a text and another file have in common. */
final class Timeline {
    /** The files are of different processes. */
    static final double UNRELATED = -1;

    private static final long ABSENT = Long.MIN_VALUE;

    /** Stamps are rounded to milliseconds, and not all taken at one instant. */
    private static final long SLACK_NANOS = 2_000_000;

    /** Every VM begins with the same few methods. */
    private static final int TELLING_IDS = 32;

    /** A torn line may give a wrong name, and JFR garbles some. */
    private static final double MAX_OTHER_NAMES = 0.02;

    private static final double MIN_SAME_MOMENTS = 0.75;

    /** A compile began between these two moments. */
    private record Entry(int name, long fromNs, long toNs) {}

    private final Map<Integer, Entry> entries = new HashMap<>();

    /** False if the moments count from another origin than the VM's uptime. */
    private boolean isUptime = true;

    private Timeline() {}

    static Timeline ofText(Collection<Compile> compiles) {
        Timeline timeline = new Timeline();
        for (Compile compile : compiles) {
            Long at = compile.startedNs() != null ? compile.startedNs() : compile.wallNs();
            long moment = Objects.requireNonNullElse(at, ABSENT);
            timeline.isUptime &= compile.startedNs() != null || at == null;
            int name = nameOf(
                    JvmType.of(compile.method().holder()), compile.method().name());
            timeline.entries.put(compile.id(), new Entry(name, moment, moment));
        }
        return timeline;
    }

    static Timeline ofLog(Trace log) throws IOException {
        Timeline timeline = new Timeline();
        Map<Integer, Long> queued = new HashMap<>();
        try (Content content = log.source().open()) {
            LogScanner scanner = new LogScanner(content);
            LogHeader.read(scanner);
            for (Tag tag = scanner.next(); tag != Tag.END_TTY && tag != Tag.END; tag = scanner.next()) {
                if (tag == Tag.TASK_QUEUED) {
                    queued.put(scanner.element.integer(Attribute.COMPILE_ID), scanner.element.stamp());
                } else if (tag == Tag.NMETHOD) {
                    int id = scanner.element.integer(Attribute.COMPILE_ID);
                    long installed = scanner.element.stamp();
                    timeline.add(id, LogNames.spelledMethod(scanner), queued.getOrDefault(id, installed), installed);
                }
            }
        }
        return timeline;
    }

    static Timeline ofThreadFiles(List<Trace> files) {
        Timeline timeline = new Timeline();
        for (Trace file : files) {
            Pairing.threadFile(file).tasks().forEach((id, method) -> timeline.add(id, method, ABSENT, ABSENT));
        }
        return timeline;
    }

    static Timeline ofRecording(Recording recording) {
        Timeline timeline = new Timeline();
        timeline.isUptime = false;
        for (int id : recording.compileIds()) {
            RecordedCompile compile = recording.finished(id);
            if (compile != null) {
                JvmMethod method = Objects.requireNonNull(recording.method(compile.method));
                timeline.add(id, method, compile.startNanos, compile.startNanos);
            }
        }
        return timeline;
    }

    private void add(int id, JvmMethod method, long fromNs, long toNs) {
        entries.put(id, new Entry(nameOf(method.type(), method.name()), fromNs, toNs));
    }

    private static int nameOf(JvmType type, String name) {
        return 31 * type.stable().hashCode() + name.hashCode();
    }

    boolean hasUptime() {
        return isUptime && entries.values().stream().anyMatch(entry -> entry.fromNs != ABSENT);
    }

    int size() {
        return entries.size();
    }

    /**
     * How well a text agrees with this: the share of its compiles that began when they should, or 0 if either has no
     * times. Two runs of a deterministic program agree on every id, but not on that.
     *
     * @param isSameFormat if so, one file is a copy or an earlier state of the other, and all must agree exactly
     */
    double agreement(Timeline text, boolean isSameFormat) {
        List<long[]> leads = new ArrayList<>();
        int shared = 0;
        int otherNames = 0;
        double allowed = isSameFormat ? 0 : MAX_OTHER_NAMES;
        for (Map.Entry<Integer, Entry> printed : text.entries.entrySet()) {
            Entry theirs = printed.getValue();
            Entry ours = entries.get(printed.getKey());
            shared += ours == null ? 0 : 1;
            if (ours != null && ours.name != theirs.name && ++otherNames > allowed * text.size()) {
                return UNRELATED;
            } else if (ours != null && ours.fromNs != ABSENT && theirs.fromNs != ABSENT) {
                leads.add(new long[] {theirs.fromNs - ours.toNs, theirs.fromNs - ours.fromNs});
            }
        }
        if (leads.isEmpty()) {
            return !isSameFormat && otherNames == 0 && shared >= TELLING_IDS ? 0 : UNRELATED;
        } else if (otherNames > allowed * shared || shared < Math.min(TELLING_IDS, Math.min(size(), text.size()) / 2)) {
            return UNRELATED;
        }
        long origin = isSameFormat || (isUptime && text.isUptime) ? 0 : medianLead(leads);
        long slack = isSameFormat ? 0 : SLACK_NANOS;
        double share = (double) leads.stream()
                        .filter(lead -> lead[0] - slack <= origin && origin <= lead[1] + slack)
                        .count()
                / leads.size();
        return share >= (isSameFormat ? 1 : MIN_SAME_MOMENTS) ? share : UNRELATED;
    }

    private static long medianLead(List<long[]> leads) {
        return leads.stream().mapToLong(lead -> lead[0]).sorted().toArray()[leads.size() / 2];
    }
}
