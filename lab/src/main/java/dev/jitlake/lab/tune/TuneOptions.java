package dev.jitlake.lab.tune;

import dev.jitlake.lab.tune.program.Goal;
import dev.jitlake.lab.tune.program.Metric;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a tuning is told, whatever the runtime.
 *
 * @param budget for all its calls together, if it is resumed
 * @param maxSlowdown as a fraction; null if the goal is speed
 */
public record TuneOptions(
        Path out,
        Goal goal,
        Duration budget,
        @Nullable Double maxSlowdown,
        @Nullable Metric metric) {
    double budgetSeconds() {
        return budget.toMillis() / 1e3;
    }
}
