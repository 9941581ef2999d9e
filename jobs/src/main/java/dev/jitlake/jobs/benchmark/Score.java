package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.session.Analysis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What one result set measured for one case.
 *
 * @param name the benchmark with its mode and parameters
 * @param variant what tells the cases of one name apart within a set: the job, and the place among those that look alike
 * @param forks each one's mean, in a unit that all scores of the name share
 */
public record Score(String runId, String name, Map<String, String> variant, String unit, List<Double> forks) {
    public static List<Score> allOf(Analysis analysis) {
        Map<CaseKey, CaseResult> firsts = new HashMap<>();
        Map<List<Object>, Integer> seen = new HashMap<>();
        List<Score> scores = new ArrayList<>();
        for (CaseResult result : CaseResult.allOf(analysis, Map.of(CaseResult.MATCH.name(), ""))) {
            CaseKey key = result.key();
            String job = Pair.jobOf(result);
            int place = seen.merge(List.of(result.runId(), key, job), 1, Integer::sum);
            if (result.isMeasured()) {
                CaseResult first = firsts.computeIfAbsent(key, unused -> result);
                scores.add(new Score(
                        result.runId(),
                        Stream.of(key.benchmark(), key.mode(), Objects.toString(Cells.of(key.params()), ""))
                                .filter(part -> !part.isEmpty())
                                .collect(joining(" ")),
                        Map.of("job", job, "case", Integer.toString(place)),
                        Objects.toString(first.row().get("unit"), ""),
                        result.scores(first).stream().map(Estimate::mean).toList()));
            }
        }
        return scores;
    }
}
