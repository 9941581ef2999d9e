package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The results that stand for one case on each side of a comparison; a side may have none. */
record Pair(List<CaseResult> base, List<CaseResult> head) {
    private Pair() {
        this(new ArrayList<>(), new ArrayList<>());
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
        return pairs.values().stream().flatMap(Pair::byJob).toList();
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
        return jobsOf(all()).stream().sorted().map(job -> new Pair(withJob(base, job), withJob(head, job)));
    }

    List<CaseResult> all() {
        return Stream.concat(base.stream(), head.stream()).toList();
    }

    /** The distinct jobs; the empty text stands for none. */
    static List<String> jobsOf(List<CaseResult> results) {
        return results.stream().map(Pair::jobOf).distinct().toList();
    }

    private static List<CaseResult> withJob(List<CaseResult> results, String job) {
        return results.stream().filter(result -> jobOf(result).equals(job)).toList();
    }

    private static String jobOf(CaseResult result) {
        return Objects.toString(result.row().get("job"), "");
    }
}
