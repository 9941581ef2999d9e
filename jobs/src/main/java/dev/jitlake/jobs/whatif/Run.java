package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.Result.Line;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one compiler did in one run.
 *
 * @param held its compilations and decisions
 */
record Run(
        String id,
        String compiler,
        Settings settings,
        String instrumentation,
        Map<String, String> labels,
        long compilations,
        long held) {
    static Run of(Line line) {
        return new Run(
                line.text("run_id"),
                line.text("compiler"),
                Settings.of(Objects.toString(line.get("runtime_version"), ""), texts(line.get("flags"))),
                line.text("instrumentation"),
                texts(line.get("labels")),
                line.integer("n"),
                line.integer("held"));
    }

    /** The one clock whose times count. The log times the compilations that came before a recording began. */
    String timeSource() {
        return instrumentation.contains("jfr") ? "jfr" : "log";
    }

    private static Map<String, String> texts(@Nullable Object column) {
        Map<String, String> texts = new HashMap<>();
        if (column instanceof Map<?, ?> map) {
            map.forEach((key, value) -> texts.put(key.toString(), String.valueOf(value)));
        }
        return texts;
    }
}
