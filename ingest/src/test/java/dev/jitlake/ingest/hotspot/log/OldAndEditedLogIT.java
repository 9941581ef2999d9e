package dev.jitlake.ingest.hotspot.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.schemas.FileStatus;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real traces, edited into the shape that early JDK 7 or a slip in an editor gives them. */
@Tag("slow")
class OldAndEditedLogIT {
    private static final String TREES = """
            SELECT method_id, compiler, tier, is_osr, status, inline_coverage, inline_count, inlined_bytes, refusal_count,
                   (SELECT sum(hash(site_id, outcome)) FROM inlines i WHERE i.compile_id = c.compile_id),
                   (SELECT count(*) FROM deopts d WHERE d.compile_id = c.compile_id), queue_ns
            FROM compilations c ORDER BY ALL""";

    @TempDir
    Path folder;

    private IngestSummary summary;

    private TestLake ingest(String name, String trace) {
        TestLake lake = new TestLake(folder.resolve(name + "-lake"));
        summary = lake.ingest(Fixtures.write(folder.resolve(name), trace));
        return lake;
    }

    @Test
    void withoutSuccessVerdictsAndWithOsrCompilesNumberedApartTheTreesAreTheSame() {
        String log = Fixtures.text("zoo-8.log");
        Map<String, Integer> numbers = new HashMap<>();
        String old = Pattern.compile("compile_id='(\\d+)'(?= compile_kind='osr')")
                .matcher(log.replaceAll("<inline_success reason='(?!intrinsic)[^']*'/>\n", ""))
                .replaceAll(
                        id -> "compile_id='" + numbers.computeIfAbsent(id.group(1), first -> numbers.size() + 1) + "'");

        assertThat(numbers).isNotEmpty();
        assertThat(ingest("old.log", old).rows(TREES))
                .isEqualTo(ingest("new.log", log).rows(TREES));
    }

    @Test
    void aTextWithOsrCompilesNumberedApartIsOneProcess() {
        TestLake lake = ingest("synthetic.txt", """
                     50    1             java.lang.String::hashCode (55 bytes)
                     60    2             A::work (20 bytes)
                     70    1 %           A::main @ 2 (30 bytes)
                     80    3             A::main (30 bytes)
                     90    1 %           A::main @ -2 (30 bytes)   made not entrant
                """);

        assertThat(lake.rows("SELECT compile_id, is_osr, count(DISTINCT run_id) OVER () FROM compilations ORDER BY 1"))
                .containsExactly("1|false|1", "2|false|1", "3|false|1", "1000000001|true|1");
    }

    /** The second is two bytes of UTF-8. */
    @ParameterizedTest
    @ValueSource(strings = {":wq", "\u00c3\u00a9", "<", ">", "'"})
    void strayCharactersAroundAnyElementChangeNothing(String stray) {
        String log = Fixtures.text("c1only-17.log");
        StringBuilder edited = new StringBuilder();
        List<String> lines = log.lines().toList();
        boolean isInTasks = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            boolean isElement = line.startsWith("<") && line.endsWith(">");
            edited.append(isElement && i % 3 == 0 ? stray : "").append(line);
            edited.append(isElement && i % 3 != 0 ? stray : "").append('\n');
            isInTasks |= line.equals("</tty>");
            edited.append(isInTasks && i % 5 == 0 ? stray + "\n" : "");
        }
        List<String> clean = ingest("clean.log", log).rows(TREES);

        TestLake lake = ingest("edited.log", edited.toString());

        assertThat(summary.files().get(0).message()).contains("stray characters");
        assertThat(summary.files().get(0).status()).isEqualTo(FileStatus.OK);
        assertThat(lake.rows(TREES)).hasSizeGreaterThan(70).isEqualTo(clean);
        assertThat(lake.row("SELECT flags['TieredStopAtLevel'] FROM runs")).isEqualTo("1");
    }

    @Test
    void aKilledVmsInstalledCodeIsOkWithoutItsTasks() {
        String log = Fixtures.text("killed-17/hotspot.log");
        long installed = Fixtures.countLines(log.replaceAll("<nmethod .*compile_kind='c2n'", ""), "<nmethod ");

        assertThat(ingest("killed.log", log)
                        .rows("SELECT status, inline_coverage, count(*), count(code_bytes) FROM compilations"
                                + " WHERE status <> 'wrapper' GROUP BY ALL"))
                .containsExactly("ok|none|" + installed + "|0");
    }
}
