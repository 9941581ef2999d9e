package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.schemas.Configuration;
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
    static Run of(Line line) {
        String version = Objects.toString(line.get("runtime_version"), "");
        Map<String, String> configuration = Configuration.of(
                "hotspot",
                version,
                line.texts("flags"),
                line.texts("labels"),
                line.has("jit_settings") ? line.texts("jit_settings") : null);
        return new Run(
                line.text("run_id"),
                line.text("compiler"),
                line.text("program"),
                Settings.of(version, configuration),
                line.has("configuration") ? line.text("configuration") : null,
                line.text("instrumentation"),
                line.texts("labels"),
                line.integer("n"),
                line.integer("held"));
    }

    /** The one clock whose times count. The log times the compilations that came before a recording began. */
    String timeSource() {
        return instrumentation.contains("jfr") ? "jfr" : "log";
    }
}
