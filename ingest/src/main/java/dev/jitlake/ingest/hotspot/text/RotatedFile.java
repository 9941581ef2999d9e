package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file that may be one of a rotated log's, with what tells whether another continues it. */
final class RotatedFile implements LineListener {
    /** The number of the file that the VM is writing to, which has none in its name. */
    static final int CURRENT = Integer.MAX_VALUE;

    private static final Pattern NAME = Pattern.compile("(?s)(.*?)(?:\\.([0-9]{1,4}))?(?:\\.gz|\\.zst)*");

    /** So many ids after a part's last show whether the next one follows at once. */
    private static final int NEXT_IDS = 8;

    final Trace trace;
    final int number;

    /** The hashes of the methods, by compile id. */
    private final TreeMap<Integer, Integer> started = new TreeMap<>();

    private final Map<Integer, Integer> retired = new HashMap<>();
    private final Set<Long> threads = new HashSet<>();
    private Stamp first = Stamp.NONE;
    private Stamp last = Stamp.NONE;

    private RotatedFile(Trace trace) {
        String digits = nameOf(trace.source()).group(2);
        this.trace = trace;
        this.number = digits == null ? CURRENT : Integer.parseInt(digits);
    }

    static RotatedFile of(Trace trace) throws IOException {
        RotatedFile part = new RotatedFile(trace);
        LineParser parser = new LineParser(TextProbes.detailOf(trace).dialect(), part);
        try (Content content = trace.source().open()) {
            parser.parseAll(new Lines(content));
        }
        return part;
    }

    /** The name of the log that a file is a part of. */
    static String logOf(Trace trace) {
        return nameOf(trace.source()).group(1);
    }

    static boolean isNumbered(Source file) {
        return nameOf(file).group(2) != null;
    }

    private static Matcher nameOf(Source file) {
        Matcher name = NAME.matcher(file.name());
        name.matches();
        return name;
    }

    @Override
    public void header(CompileHeader header) {
        (header.event() == CompileHeader.Event.STARTED ? started : retired)
                .put(header.id(), header.method().hashCode());
        threads.add(header.stamp().thread());
        first = first.equals(Stamp.NONE) ? header.stamp() : first;
        last = header.stamp();
    }

    @Override
    public void decision(long thread, Decision decision) {
        threads.add(thread);
    }

    boolean startsAProcess() {
        return !started.isEmpty() && started.firstKey() <= TextRun.FIRST_IDS;
    }

    /** Whether nothing speaks against this being a later part of the same process. */
    boolean mayFollow(RotatedFile earlier) {
        Long pid = TextProbes.detailOf(trace).pid();
        Long earlierPid = TextProbes.detailOf(earlier.trace).pid();
        if ((pid != null && earlierPid != null && !pid.equals(earlierPid))
                || isBefore(first.uptimeNs(), earlier.last.uptimeNs())
                || isBefore(first.wallNs(), earlier.last.wallNs())
                || (!started.isEmpty() && earlier.started.keySet().stream().anyMatch(started::containsKey))) {
            return false;
        }
        for (Map.Entry<Integer, Integer> code : retired.entrySet()) {
            if (!Objects.equals(earlier.started.getOrDefault(code.getKey(), code.getValue()), code.getValue())) {
                return false;
            }
        }
        return earlier.retired.keySet().stream().noneMatch(started::containsKey);
    }

    /** Threads take their stamps before they take their turns at the file. */
    private static boolean isBefore(long time, long other) {
        return time != Stamp.ABSENT && time < other - 250_000_000;
    }

    /** Whether something speaks for this being of the same process. */
    boolean sharesAnythingWith(RotatedFile earlier) {
        return threads.stream().anyMatch(thread -> thread != Stamp.ABSENT && earlier.threads.contains(thread))
                || retired.keySet().stream().anyMatch(earlier.started::containsKey);
    }

    /** The middle one of the ids that were begun here, which those that waited in a queue do not move; 0 if none was. */
    int middleId() {
        return started.keySet().stream().skip(started.size() / 2).findFirst().orElse(0);
    }

    /** The highest id that was begun here; 0 if none was. */
    int lastId() {
        return started.isEmpty() ? 0 : started.lastKey();
    }

    /** Whether the ids go on from a given one. The queues hold some back, so it takes only half of the next few. */
    boolean goesOnFrom(int id) {
        int ahead = started.tailMap(id, false).size();
        return 2 * started.subMap(id, false, id + NEXT_IDS, true).size() >= Math.min(NEXT_IDS, ahead);
    }
}
