package dev.jitlake.ingest.plan;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The key of a .NET trace or text: a sample of the methods that it lists. There are no compile ids, and only a trace
 * names its process, so a repeat of the program may agree as well as the true partner.
 */
public final class MethodKey extends MatchKey {
    private static final long serialVersionUID = 1;
    private static final int SAMPLE_SIZE = 32;
    private static final int TELLING_METHODS = 16;

    /** The facets that come first have a code size beside the name or token. */
    private static final int TELLING_FACETS = 2;

    /** For each facet, the least digests of the compilations in ascending order; none if the file does not know it. */
    final List<List<Integer>> samples;

    /** @param role the file's listings, joined by {@code +} */
    MethodKey(String role, long startMs, List<List<Integer>> samples) {
        super(role, startMs, Prefixes.NONE);
        this.samples = samples;
    }

    /** Takes a file's compilations. Listings know different things of them, so each is sampled in several facets. */
    public static final class Builder {
        private final List<Least> facets = Stream.generate(Least::new).limit(5).toList();
        private int count;

        public void add(@Nullable String name, @Nullable Integer token, @Nullable Integer codeBytes) {
            Integer named = name == null ? null : name.hashCode();
            add(0, named, codeBytes);
            add(1, token, codeBytes);
            add(2, named, 0);
            add(3, token, 0);
            add(4, 0, codeBytes);
            count++;
        }

        private void add(int facet, @Nullable Integer method, @Nullable Integer codeBytes) {
            if (method != null && codeBytes != null) {
                facets.get(facet).add(Hashing.xxh3_64().hashLongLongToInt(method, codeBytes));
            }
        }

        public MethodKey build(String role, long startMs) {
            return new MethodKey(
                    role,
                    startMs,
                    facets.stream()
                            .map(least -> 2 * least.offered < count ? List.<Integer>of() : List.copyOf(least.digests))
                            .toList());
        }
    }

    /** The least distinct digests of one facet. */
    private static final class Least {
        final NavigableSet<Integer> digests = new TreeSet<>();
        int offered;
        private int limit = Integer.MAX_VALUE;

        void add(int digest) {
            offered++;
            if (digest <= limit && digests.add(digest) && digests.size() > SAMPLE_SIZE) {
                digests.pollLast();
                limit = digests.last();
            }
        }
    }

    @Override
    String reader() {
        return "dotnet";
    }

    @Override
    List<Posting> postings() {
        List<Posting> postings = new ArrayList<>();
        for (List<Integer> sample : samples.subList(0, TELLING_FACETS)) {
            for (int from = 0; from + 4 <= sample.size(); from += 4) {
                postings.add(new Posting(sample.get(from), 0));
                postings.add(new Posting(sample.subList(0, from + 4), 0));
            }
        }
        return postings;
    }

    @Override
    Evidence against(MatchKey key) {
        MethodKey other = (MethodKey) key;
        if (!mayComplement(role, other.role)) {
            return Evidence.AGAINST;
        }
        for (int facet = 0; facet < samples.size(); facet++) {
            if (!samples.get(facet).isEmpty() && !other.samples.get(facet).isEmpty()) {
                return compare(samples.get(facet), other.samples.get(facet), facet < TELLING_FACETS);
            }
        }
        return Evidence.NONE;
    }

    /** A process writes each listing once, and a research file is of no process. */
    static boolean mayComplement(String role, String other) {
        return Collections.disjoint(List.of(role.split("\\+", -1)), List.of(other.split("\\+", -1)))
                && !(role + other).contains("dataset");
    }

    /** A text outlasts its trace, and has trees only of optimized code, so one need only hold the other. */
    private static Evidence compare(List<Integer> some, List<Integer> others, boolean hasSizes) {
        int limit = Math.min(limitOf(some), limitOf(others));
        long own = some.stream().filter(digest -> digest <= limit).count();
        long theirs = others.stream().filter(digest -> digest <= limit).count();
        long shared = some.stream().filter(others::contains).count();
        long fewer = Math.min(own, theirs);
        if (10 * shared < 9 * fewer) {
            return Evidence.AGAINST;
        } else if (fewer == 0) {
            return new Evidence.For(0, Nearness.NAME);
        } else if (!hasSizes || shared < fewer || shared < TELLING_METHODS) {
            return new Evidence.For((double) shared / fewer, Nearness.FIRST_WORD);
        }
        return new Evidence.For(1, 10 * shared >= 9 * Math.max(own, theirs) ? Nearness.NONE : Nearness.NAMESAKE);
    }

    /** Up to which digest a sample is complete. */
    private static int limitOf(List<Integer> sample) {
        return sample.size() < SAMPLE_SIZE ? Integer.MAX_VALUE : sample.get(SAMPLE_SIZE - 1);
    }
}
