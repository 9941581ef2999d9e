package dev.jitlake.ingest;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Compares the labels that a file came with against those of its run. */
final class Labels {
    private Labels() {}

    /** Words for the wanted labels that the run does not have, or null if it has them all. */
    static @Nullable String notApplied(Map<String, String> wanted, Map<String, String> ofRun) {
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
