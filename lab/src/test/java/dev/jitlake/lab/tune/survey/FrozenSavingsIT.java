package dev.jitlake.lab.tune.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.lab.tune.program.Dial;
import dev.jitlake.lab.tune.program.Goal;
import dev.jitlake.lab.tune.program.HotSpotProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FrozenSavingsIT {
    @Test
    void aCutThatBindsSavesCodeAndOneThatDoesNotSavesNone(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Work.java"), """
                class Work {
                    static int digits(int i) { return new StringBuilder().append(i).reverse().toString().hashCode(); }
                    public static void main(String[] args) {
                        for (int i = 0; i < 50_000; i++) digits(i);
                    }
                }
                """);
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, source.toString()))
                .isZero();
        List<String> command =
                List.of(System.getProperty("java.home") + "/bin/java", "-Xbatch", "-cp", folder.toString(), "Work");
        Dial level = new Dial("MaxInlineLevel", "c2", Dial.Kind.DEPTH, 15);
        Cut binding = new Cut(level, 0, 0, 1, 1);
        Cut idle = new Cut(level, 14, 0, 1, 1);

        Map<Cut, Double> savings =
                FrozenSavings.of(new HotSpotProgram(command, Goal.CODE_SIZE, null, folder), List.of(binding, idle));

        assertThat(savings.get(binding)).isBetween(0.1, 0.95);
        assertThat(savings.get(idle)).isBetween(-0.05, 0.05);
    }
}
