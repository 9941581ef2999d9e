package dev.jitlake.ingest.plan;

import com.dynatrace.hash4j.hashing.Hashing;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The key of benchmark results: each measured case. No two runs agree in those, and all exports of one do, up to rounding. */
public final class ResultKey extends MatchKey {
    public static final int NO_MATCH = -1;

    private static final long serialVersionUID = 1;

    /** One mean of four digits can recur by chance. */
    private static final int TELLING_FIGURES = 2;

    /**
     * A case: a digest of its method's name, and its figures.
     *
     * @param stddev for JMH, the number of samples, which all its exports give
     * @param allocated compared only within a format; for JMH's JSON, a digest of the raw values
     */
    public record Result(
            int method,
            Figure mean,
            @Nullable Figure error,
            @Nullable Figure stddev,
            @Nullable Figure allocated) implements Serializable {
        /** As the first lake format kept a case of JMH. */
        static Result ofDigest(String digest) {
            long hash = Hashing.xxh3_64().hashCharsToLong(digest);
            return new Result(
                    (int) hash, new Figure((short) (hash >> 32), 0), new Figure((short) (hash >> 48), 0), null, null);
        }

        private boolean agreesWith(Result other) {
            return Figure.agree(mean, other.mean)
                    && Figure.agree(error, other.error)
                    && Figure.agree(stddev, other.stddev);
        }

        private int figuresSharedWith(Result other) {
            return 1
                    + (error != null && other.error != null ? 1 : 0)
                    + (stddev != null && other.stddev != null ? 1 : 0);
        }
    }

    /** A digest of the harness's version; 0 if the file does not give it. */
    final int version;

    /** For a log that begins, or ends, within its run, how many results it has of the class that is cut; else 0. */
    final int openStart;

    final int openEnd;
    final List<Result> results;

    public ResultKey(String role, int version, int openStart, int openEnd, List<Result> results) {
        super(role, UNKNOWN, Prefixes.NONE);
        this.version = version;
        this.openStart = openStart;
        this.openEnd = openEnd;
        this.results = results;
    }

    /** For each of some results, the position of its own counterpart among others, or {@link #NO_MATCH}. */
    public static int[] counterparts(List<Result> some, List<Result> others) {
        Map<Integer, List<Integer>> free = IntStream.range(0, others.size())
                .boxed()
                .collect(Collectors.groupingBy(at -> others.get(at).method, Collectors.toCollection(ArrayList::new)));
        int[] positions = new int[some.size()];
        for (int at = 0; at < positions.length; at++) {
            Result own = some.get(at);
            List<Integer> namesakes = free.getOrDefault(own.method, new ArrayList<>(0));
            Integer found = namesakes.stream()
                    .filter(other -> own.agreesWith(others.get(other)))
                    .findFirst()
                    .orElse(NO_MATCH);
            namesakes.remove(found);
            positions[at] = found;
        }
        return positions;
    }

    @Override
    String reader() {
        return role.startsWith("jmh-") ? "jmh" : "bdn";
    }

    @Override
    List<Posting> postings() {
        return results.stream()
                .map(result -> new Posting(result.method, result.mean.value(), result.mean.reach()))
                .toList();
    }

    /** More cases, or else more digits. */
    @Override
    double richness() {
        return results.size()
                + 1
                        / (2
                                + results.stream()
                                        .mapToDouble(result -> result.mean.slack())
                                        .sum());
    }

    /** One file holds all cases of the other, or they overlap where a log was cut. The tables of two classes do neither. */
    @Override
    Evidence against(MatchKey key) {
        ResultKey other = (ResultKey) key;
        boolean differs = version != 0 && other.version != 0 && version != other.version;
        int[] positions = counterparts(results, other.results);
        List<Integer> own = new ArrayList<>();
        List<Integer> theirs = new ArrayList<>();
        int figures = 0;
        for (int at = 0; at < positions.length; at++) {
            if (positions[at] != NO_MATCH) {
                Result counterpart = other.results.get(positions[at]);
                own.add(at);
                theirs.add(positions[at]);
                figures += results.get(at).figuresSharedWith(counterpart);
                // Each format rounds and counts allocations in its own way.
                differs |= role.equals(other.role) && !Figure.agree(results.get(at).allocated, counterpart.allocated);
            }
        }
        boolean isExcerpt = own.size() == Math.min(results.size(), other.results.size());
        if (differs) {
            return Evidence.AGAINST;
        }
        return figures >= TELLING_FIGURES
                        && (isExcerpt || isCompleted(own, other, theirs) || other.isCompleted(theirs, this, own))
                ? new Evidence.For(1, Nearness.APART, false, isExcerpt)
                : Evidence.NONE;
    }

    /** Whether the shared results are all that this has of a class that is cut, or its end is the other's start. */
    private boolean isCompleted(List<Integer> shared, ResultKey other, List<Integer> theirs) {
        return (isStart(shared) && shared.size() >= openStart)
                || (openEnd > 0
                        && Collections.min(shared) == results.size() - shared.size()
                        && (shared.size() >= openEnd || other.isStart(theirs)));
    }

    private boolean isStart(List<Integer> shared) {
        return openStart > 0 && Collections.max(shared) == shared.size() - 1;
    }
}
