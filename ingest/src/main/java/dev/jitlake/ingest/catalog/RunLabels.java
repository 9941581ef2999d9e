package dev.jitlake.ingest.catalog;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The labels of stored runs. */
public final class RunLabels {
    private RunLabels() {}

    /** By run, for some parts of {@code runs}. */
    public static Map<String, Map<String, String>> read(Lake lake, List<Part> parts) {
        Map<String, Map<String, String>> labels = new HashMap<>();
        Map<Map<String, String>, Map<String, String>> shared = new HashMap<>();
        for (Part part : parts) {
            lake.read(part, Set.of("labels"), row -> {
                String run = Objects.requireNonNull(row.runId()).intern();
                labels.put(run, shared.computeIfAbsent(row.textMap("labels"), Map::copyOf));
            });
        }
        return labels;
    }

    /** Words for the wanted labels that the run does not have, or null if it has them all. */
    public static @Nullable String notApplied(Map<String, String> wanted, Map<String, String> ofRun) {
        List<String> conflicts = new ArrayList<>();
        new TreeMap<>(wanted).forEach((key, value) -> {
            String actual = ofRun.get(key);
            if (!value.equals(actual)) {
                conflicts.add(key + "=" + value + (actual == null ? "" : " (the run has " + key + "=" + actual + ")"));
            }
        });
        return conflicts.isEmpty() ? null : "did not apply the label " + String.join(", ", conflicts);
    }
}
