package dev.jitlake.ingest.plan;

import java.io.Serializable;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Digests of a text's first records, by their number. They tell a file that grew, or a copy that was cut, from the text
 * of another process that began alike.
 */
public record Prefixes(NavigableMap<Integer, Integer> digests) implements Serializable {
    public static final Prefixes NONE = new Prefixes(Collections.emptyNavigableMap());

    /** Fewer records than this can be equal in any two processes. */
    public static final int TELLING_RECORDS = 20;

    /** From the digests after the first record, the second, and so on. */
    public static Prefixes of(int[] running) {
        NavigableMap<Integer, Integer> digests = new TreeMap<>();
        for (int count = TELLING_RECORDS; count <= running.length; count++) {
            digests.put(count, running[count - 1]);
        }
        return new Prefixes(digests);
    }

    /** The few that a key keeps, with the last. */
    public Prefixes sampled() {
        NavigableMap<Integer, Integer> few = new TreeMap<>(digests);
        few.keySet().removeIf(count -> !MatchKey.isAmong(4, count) && count != records());
        return new Prefixes(few);
    }

    public int records() {
        return digests.isEmpty() ? 0 : digests.lastKey();
    }

    /** Whether the other text starts with this one, as far as its digests tell. With all of them, that is certain. */
    public boolean begin(Prefixes longer) {
        return records() > 0
                && records() <= longer.records()
                && digests.entrySet().stream()
                        .allMatch(own ->
                                own.getValue().equals(longer.digests.getOrDefault(own.getKey(), own.getValue())));
    }
}
