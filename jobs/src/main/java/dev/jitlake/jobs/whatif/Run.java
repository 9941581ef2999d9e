package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.views.RunSetup;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one compiler did in one run.
 *
 * @param program its target, and under JMH its case; empty if no label names one
 * @param configuration how it differs from the other runs; null if it does not
 * @param held its compilations and decisions
 */
record Run(
        String id,
        String compiler,
        String program,
        Settings settings,
        @Nullable String configuration,
        String instrumentation,
        Map<String, String> labels,
        long compilations,
        long held) {
    static Run of(Line line, RunSetup setup) {
        return new Run(
                setup.id(),
                line.text("compiler"),
                Objects.toString(setup.program(), ""),
                Settings.of(Objects.toString(line.get("runtime_version"), ""), setup.settings()),
                line.has("configuration") ? line.text("configuration") : null,
                line.text("instrumentation"),
                setup.labels(),
                line.integer("n"),
                line.integer("held"));
    }

    /** The one clock whose times count. The log times the compilations that came before a recording began. */
    String timeSource() {
        return instrumentation.contains("jfr") ? "jfr" : "log";
    }
}
