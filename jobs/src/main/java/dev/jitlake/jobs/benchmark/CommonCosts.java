package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the configurations of each front spent on the methods that all of them compiled. */
final class CommonCosts {
    private CommonCosts() {}

    /** For each front, given as the trials by configuration, its rows of {@code common-costs.sql}. */
    static List<List<Line>> of(Analysis analysis, List<Map<String, List<Trial>>> fronts, String prefix) {
        List<List<String>> places = new ArrayList<>();
        for (int i = 0; i < fronts.size(); i++) {
            String front = Integer.toString(i);
            fronts.get(i)
                    .forEach((point, trials) -> trials.stream()
                            .flatMap(trial -> trial.forks().stream())
                            .forEach(fork -> places.add(List.of(fork.id(), front, point))));
        }
        analysis.defineTexts("fork_points", List.of("run_id", "front", "point"), places);
        Map<String, List<Line>> byFront = analysis
                .overRuns(
                        places.stream().map(place -> place.get(0)).collect(toSet()),
                        () -> analysis.run(
                                        SqlJobs.resource(CommonCosts.class, "common-costs"), Map.of("prefix", prefix))
                                .lines())
                .stream()
                .collect(groupingBy(line -> line.text("front")));
        return IntStream.range(0, fronts.size())
                .mapToObj(front -> byFront.getOrDefault(Integer.toString(front), List.of()))
                .toList();
    }
}
