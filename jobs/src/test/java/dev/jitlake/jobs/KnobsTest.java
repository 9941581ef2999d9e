package dev.jitlake.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On synthetic rows. */
class KnobsTest {
    @Test
    void aJobSaysWhenItPoolsTwoSettingsOfAKnob(@TempDir Path folder) {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("default", "coreclr").labels.putAll(Map.of("TieredPGO", "0", "repeat", "1"));
        lake.run("eager", "coreclr")
                .labels
                .putAll(Map.of("TieredPGO", "0", "repeat", "2", "JitAggressiveInlining", "1"));
        lake.run("other runtime").labels.put("TieredPGO", "1");

        try (Analysis analysis = lake.open()) {
            assertThat(analysis.run("inline-reasons").notes())
                    .filteredOn(note -> note.contains("differ in"))
                    .singleElement()
                    .asString()
                    .contains("JitAggressiveInlining");
            assertThat(analysis.where("repeat=2").run("inline-reasons").notes())
                    .noneMatch(note -> note.contains("differ in"));
        }
    }
}
