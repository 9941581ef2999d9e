package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.trace.Probe;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The method, mean and spread of each measured case of an export. No two runs agree in these, and all exports of one run
 * do, up to their rounding. The lake keeps a sketch as the file's affinity, so it outlives the file.
 *
 * @param openStart how many entries are of {@link Export#openStart}
 * @param openEnd how many are of {@link Export#openEnd}
 */
record Sketch(List<Entry> entries, int openStart, int openEnd) {
    private static final int NO_MATCH = -1;
    private static final String PREFIX = Probe.SKETCHED + "bdn ";
    private static final int ENTRY_BYTES = Integer.BYTES + 6 * Float.BYTES;

    /** One mean of four digits can recur by chance. */
    private static final int MIN_AGREEING_FIGURES = 2;

    record Entry(
            int method,
            Figure mean,
            @Nullable Figure error,
            @Nullable Figure stddev) {
        boolean agreesWith(Entry other) {
            return Figure.agree(mean, other.mean)
                    && Figure.agree(error, other.error)
                    && Figure.agree(stddev, other.stddev);
        }

        int figuresSharedWith(Entry other) {
            return 1
                    + (error != null && other.error != null ? 1 : 0)
                    + (stddev != null && other.stddev != null ? 1 : 0);
        }
    }

    private Sketch(List<Entry> entries) {
        this(entries, 0, 0);
    }

    static Sketch of(Export export) {
        return new Sketch(
                of(export.measured()).entries,
                Case.measured(export.openStart()).size(),
                Case.measured(export.openEnd()).size());
    }

    static Sketch of(List<Case> measured) {
        return new Sketch(measured.stream()
                .map(one -> new Entry(one.method.hashCode(), Objects.requireNonNull(one.mean), one.error, one.stddev))
                .toList());
    }

    /** The whole, and the classes that it has only in part. An export that holds any of them may be of the same run. */
    List<Sketch> withOpenClasses() {
        return List.of(
                this,
                new Sketch(entries.subList(0, openStart)),
                new Sketch(entries.subList(entries.size() - openEnd, entries.size())));
    }

    String asAffinity() {
        ByteBuffer bytes = ByteBuffer.allocate(2 * Integer.BYTES + entries.size() * ENTRY_BYTES)
                .putInt(openStart)
                .putInt(openEnd);
        for (Entry entry : entries) {
            bytes.putInt(entry.method);
            Stream.of(entry.mean, entry.error, entry.stddev)
                    .forEach(figure -> bytes.putFloat(figure == null ? Float.NaN : (float) figure.value())
                            .putFloat(figure == null ? 0 : (float) figure.slack()));
        }
        return PREFIX + Base64.getEncoder().encodeToString(bytes.array());
    }

    static Sketch ofAffinity(String affinity) {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(affinity.substring(PREFIX.length())));
        int openStart = bytes.getInt();
        int openEnd = bytes.getInt();
        List<Entry> entries = new ArrayList<>();
        while (bytes.hasRemaining()) {
            entries.add(new Entry(bytes.getInt(), Objects.requireNonNull(next(bytes)), next(bytes), next(bytes)));
        }
        return new Sketch(entries, openStart, openEnd);
    }

    private static @Nullable Figure next(ByteBuffer bytes) {
        Figure figure = new Figure(bytes.getFloat(), bytes.getFloat());
        return Double.isNaN(figure.value()) ? null : figure;
    }

    /** Passes on each of some measured cases with its counterpart among others, if it has one. */
    static void pair(List<Case> some, List<Case> others, BiConsumer<Case, Case> action) {
        int[] positions = of(some).positionsIn(of(others));
        for (int at = 0; at < positions.length; at++) {
            if (positions[at] != NO_MATCH) {
                action.accept(some.get(at), others.get(positions[at]));
            }
        }
    }

    /** For each entry, the position of its own counterpart in another sketch, or {@link #NO_MATCH}. */
    private int[] positionsIn(Sketch other) {
        Map<Integer, Deque<Integer>> free = new HashMap<>();
        for (int at = 0; at < other.entries.size(); at++) {
            free.computeIfAbsent(other.entries.get(at).method, unused -> new ArrayDeque<>())
                    .add(at);
        }
        int[] positions = new int[entries.size()];
        Arrays.fill(positions, NO_MATCH);
        for (int at = 0; at < positions.length; at++) {
            Entry entry = entries.get(at);
            Iterator<Integer> candidates =
                    free.getOrDefault(entry.method, new ArrayDeque<>(0)).iterator();
            while (positions[at] == NO_MATCH && candidates.hasNext()) {
                int candidate = candidates.next();
                if (entry.agreesWith(other.entries.get(candidate))) {
                    positions[at] = candidate;
                    candidates.remove();
                }
            }
        }
        return positions;
    }

    /** Whether another export has every case of this one. */
    boolean isWithin(Sketch other) {
        int[] positions = positionsIn(other);
        return IntStream.of(positions).noneMatch(position -> position == NO_MATCH)
                && IntStream.range(0, positions.length)
                                .map(at -> entries.get(at).figuresSharedWith(other.entries.get(positions[at])))
                                .sum()
                        >= MIN_AGREEING_FIGURES;
    }
}
