package dev.jitlake.ingest.plan;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The key of an OpenJ9 text: its compilations by level, which are all that a log and the console's statistics share. */
public final class LevelKey extends MatchKey {
    public static final String LOG = "log";
    public static final String STATISTICS = "statistics";

    private static final long serialVersionUID = 1;

    /** The statistics are printed while the compile threads still work, and a JVM has at most so many. */
    private static final int IN_FLIGHT = 15;

    private static final int TELLING_TOTAL = 100;

    /** 1 for a JITServer's client and 2 for the server, whose counts can be equal; 0 if it is not known. */
    final int side;

    final SortedMap<Integer, Long> counts;

    /** @param role {@link #LOG}, {@link #STATISTICS}, or any other for a text that needs no partner */
    public LevelKey(String role, int side, Map<Integer, Long> counts, Prefixes prefixes) {
        super(role, UNKNOWN, prefixes);
        this.side = side;
        this.counts = new TreeMap<>(counts);
    }

    @Override
    String reader() {
        return "openj9";
    }

    @Override
    List<Posting> postings() {
        return List.of(new Posting("total", (double) total()), new Posting(counts, 0));
    }

    @Override
    Evidence against(MatchKey key) {
        LevelKey log = role.equals(LOG) ? this : (LevelKey) key;
        LevelKey console = role.equals(LOG) ? (LevelKey) key : this;
        if (!log.role.equals(LOG)
                || !console.role.equals(STATISTICS)
                || (log.side != 0 && console.side != 0 && log.side != console.side)) {
            return Evidence.AGAINST;
        }
        long difference = log.excessOver(console) + console.excessOver(log);
        if (difference == 0 && log.total() > 0) {
            return new Evidence.For(1, log.total() >= TELLING_TOTAL ? Nearness.NONE : Nearness.FOLDER);
        } else if (100 * difference < log.total()) {
            return new Evidence.For(0, Nearness.NAMESAKE);
        }
        // A log that was cut has fewer.
        return console.total() == 0 || log.excessOver(console) <= IN_FLIGHT
                ? new Evidence.For(0, Nearness.NAME)
                : Evidence.AGAINST;
    }

    private long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** How many compilations this has that the other lacks, level by level. */
    private long excessOver(LevelKey other) {
        return counts.entrySet().stream()
                .mapToLong(level -> Math.max(0, level.getValue() - other.counts.getOrDefault(level.getKey(), 0L)))
                .sum();
    }
}
