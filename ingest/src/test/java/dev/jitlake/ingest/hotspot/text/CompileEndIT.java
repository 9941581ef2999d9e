package dev.jitlake.ingest.hotspot.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompileEndIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void theFiguresAreThoseOfTheRecordingAndTheLog(int jdk) {
        Path texts = Fixtures.HOME.resolve("fixtures/hotspot-text");
        TestLake lake = new TestLake(folder);
        lake.ingest(texts.resolve("ends-" + jdk + ".txt.zst"));

        assertThat(lake.row("""
                SELECT count(*) > 60, count(code_bytes), abs(sum(jit_time_ns) / sum(ns) - 1) < 0.1,
                       count(*) = count(*) FILTER (status = 'ok' AND jfr_code_bytes = code_size
                                                   AND instruction_bytes = instructions AND vm_inlined_bytes = inlined)
                FROM read_csv('%s') LEFT JOIN compilations USING (compile_id)""".formatted(texts.resolve("ends-" + jdk + ".csv.zst"))))
                .isEqualTo("true|0|true|true");
    }

    @Test
    void aSyntheticFailureHasOnlyItsTimeAndATornLineGivesNothing() {
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(Fixtures.write(folder.resolve("out.txt"), """
                     20    1       3       a.B::c (10 bytes)
                     20    2 %     4       a.B::d @ 2 (20 bytes)
                     21    1        27    2 % size: 336(224) time: 0 inlined: 0 bytes
                size: 900(500) time: 7 inlined: 9 bytes
                     30    3       4       a.B::e (30 bytes)
                     34    3   time: 3 inlined: 0 bytes
                """.getBytes(UTF_8)));

        assertThat(lake.rows("SELECT compile_id, status, jit_time_ns FROM compilations WHERE jit_time_ns IS NOT NULL"))
                .containsExactly("3|failed|4000000");
    }
}
