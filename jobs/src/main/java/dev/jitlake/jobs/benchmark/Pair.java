package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results that stand for one case on each side of a comparison; a side may have none.
 *
 * @param place from 1, among cases that nothing but their order tells apart; else 0
 */
record Pair(List<CaseResult> base, List<CaseResult> head, int place) {
    private static final String THREADS = "threads=";

    private Pair() {
        this(new ArrayList<>(), new ArrayList<>(), 0);
    }

    static List<Pair> allOf(List<CaseResult> base, List<CaseResult> head) {
        Map<CaseKey, Pair> pairs = new TreeMap<>(CaseKey.ORDER);
        base.forEach(result ->
                pairs.computeIfAbsent(result.key(), key -> new Pair()).base.add(result));
        head.forEach(result ->
                pairs.computeIfAbsent(result.key(), key -> new Pair()).head.add(result));
        for (List<CaseKey> namesakes :
                pairs.keySet().stream().collect(groupingBy(CaseKey::ofMethod)).values()) {
            if (namesakes.size() == 2) {
                join(pairs, namesakes.get(0), namesakes.get(1));
                join(pairs, namesakes.get(1), namesakes.get(0));
            }
        }
        return pairs.values().stream()
                .flatMap(Pair::byJob)
                .flatMap(Pair::byPlace)
                .toList();
    }

    /** BenchmarkDotNet's log has no namespace and its table no class, so one side may know only the end of a name. */
    private static void join(Map<CaseKey, Pair> pairs, CaseKey longer, CaseKey shorter) {
        Pair kept = pairs.get(longer);
        Pair other = pairs.get(shorter);
        if (kept != null
                && other != null
                && longer.benchmark().endsWith("." + shorter.benchmark())
                && kept.base.isEmpty() != other.base.isEmpty()
                && kept.head.isEmpty() != other.head.isEmpty()) {
            kept.base.addAll(other.base);
            kept.head.addAll(other.head);
            pairs.remove(shorter);
        }
    }

    /** Two builds are often two jobs, so jobs must agree only where a side has several. */
    private Stream<Pair> byJob() {
        if (jobsOf(base).size() < 2 && jobsOf(head).size() < 2) {
            return Stream.of(this);
        }
        return jobsOf(all()).stream().sorted().map(job -> new Pair(withJob(base, job), withJob(head, job), 0));
    }

    /** BenchmarkDotNet shortens long parameters and prints an array as its length, so cases of one run can look alike. */
    private Stream<Pair> byPlace() {
        int most = byRun(all()).stream().mapToInt(List::size).max().orElse(0);
        if (most < 2) {
            return Stream.of(this);
        }
        return IntStream.rangeClosed(1, most).mapToObj(at -> new Pair(atPlace(base, at), atPlace(head, at), at));
    }

    private static List<CaseResult> atPlace(List<CaseResult> results, int place) {
        return byRun(results).stream()
                .flatMap(ofRun -> ofRun.stream().skip(place - 1L).limit(1))
                .toList();
    }

    private static Collection<List<CaseResult>> byRun(List<CaseResult> results) {
        return results.stream()
                .collect(groupingBy(CaseResult::runId, TreeMap::new, toList()))
                .values();
    }

    /** As in "net8 → net9"; null if there is nothing to say. */
    @Nullable
    String jobs() {
        List<String> jobs = jobsOf(all()).stream().filter(job -> !job.isEmpty()).toList();
        return jobs.isEmpty() || jobs.equals(List.of(THREADS + 1)) ? null : String.join(" → ", jobs);
    }

    @Nullable
    String warnings() {
        String own = CaseResult.warningsOf(all());
        if (place == 0) {
            return own;
        }
        return "number " + place + " of the cases that look alike in one run, paired by their order"
                + (own == null ? "" : "; " + own);
    }

    List<CaseResult> all() {
        return Stream.concat(base.stream(), head.stream()).toList();
    }

    /** The distinct jobs; the empty text stands for none. */
    private static List<String> jobsOf(List<CaseResult> results) {
        return results.stream().map(Pair::jobOf).distinct().toList();
    }

    private static List<CaseResult> withJob(List<CaseResult> results, String job) {
        return results.stream().filter(result -> jobOf(result).equals(job)).toList();
    }

    /** JMH has no jobs, but its number of threads changes what a score means. */
    static String jobOf(CaseResult result) {
        Object threads = result.row().get("threads");
        return Objects.toString(result.row().get("job"), threads == null ? "" : THREADS + threads);
    }
}
