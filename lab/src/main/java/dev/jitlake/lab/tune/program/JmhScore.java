package dev.jitlake.lab.tune.program;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.jitlake.lab.tune.search.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/** JMH's score of a launch. Of several cases it is the geometric mean, so that each counts alike. */
final class JmhScore {
    private record Score(double score, String scoreUnit) {}

    private record Case(String mode, Score primaryMetric) {
        boolean isThroughput() {
            return mode.equals("thrpt");
        }
    }

    private JmhScore() {}

    static Reading in(Path results) throws IOException, RunFailure {
        List<Case> cases = casesIn(results);
        if (cases.isEmpty()
                || !cases.stream().allMatch(one -> one.primaryMetric().score() > 0)) {
            throw new RunFailure("left no JMH score");
        }
        boolean isHigherBetter = cases.stream().allMatch(Case::isThroughput);
        // Beside times, a throughput counts as the time of one operation.
        double[] scores = cases.stream()
                .mapToDouble(
                        one -> Math.pow(one.primaryMetric().score(), one.isThroughput() == isHigherBetter ? 1 : -1))
                .toArray();
        List<String> units = cases.stream()
                .map(one -> one.primaryMetric().scoreUnit())
                .distinct()
                .toList();
        return new Reading(
                StatUtils.geometricMean(scores), units.size() == 1 ? units.get(0) : "", isHigherBetter, null);
    }

    private static List<Case> casesIn(Path results) throws IOException {
        try {
            Case[] cases = Files.exists(results) ? new Gson().fromJson(Files.readString(results), Case[].class) : null;
            return cases == null ? List.of() : List.of(cases);
        } catch (JsonParseException cutShort) {
            return List.of();
        }
    }
}
