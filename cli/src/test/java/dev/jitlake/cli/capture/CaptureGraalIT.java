package dev.jitlake.cli.capture;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code capture hotspot --compiler graal}, and what its runs are compared with. */
class CaptureGraalIT {
    private static final Path HOME = Path.of(System.getProperty("jitlake.home"));
    private static final Path FIXTURES = HOME.resolve("fixtures/graal");

    /** Maven copies them there when it is given a JDK 25. */
    private static final Path JARS = HOME.resolve("cli/target/graal-jars");

    private static final Pattern VERDICT = Pattern.compile("> ([^ ]+)\\.([^.(]+)\\(.*\\): (yes|no), (.*)");

    private final CaptureRig rig;
    private final Path lake;

    CaptureGraalIT(@TempDir Path folder) {
        rig = new CaptureRig(folder);
        lake = folder.resolve("lake");
    }

    private Ended capture(Object... arguments) {
        Object[] start = {"capture", "hotspot", "--java", System.getProperty("jdk25.home"), "--out", rig.out};
        return jitlake(Stream.concat(Stream.of(start), Stream.of(arguments)).toArray());
    }

    private List<String> rows(String query) {
        return jitlake("sql", query, "--format", "csv", "--lake", lake)
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "jdk25.home", matches = ".+")
    void theDecisionsAreThoseOfTraceInlining() throws IOException {
        Path classes =
                rig.compile(Files.readString(FIXTURES.resolve("Shapes.java")).replace("public class", "class"));
        capture(
                        "--compiler=graal",
                        "--graal-jars=" + JARS,
                        "--flag=BackgroundCompilation=false",
                        "--flag=CompileCommand=compileonly,Shapes*::*",
                        "--flag=CompileCommand=dontinline,Shapes::kept",
                        "--flag=graal.TraceInlining=true",
                        "--flag=graal.MaximumRecursiveInlining=1",
                        "--",
                        "java",
                        "-cp",
                        classes,
                        "Shapes")
                .succeeded();
        jitlake("ingest", rig.out, "--strict", "--lake", lake).succeeded();

        assertThat(rows("SELECT instrumentation, labels['compiler'], jit_settings['graal.MaximumRecursiveInlining']"
                        + " FROM runs"))
                .containsExactly("log+jfr+graal,graal,1");
        assertThat(rows("""
                        SELECT m.method_name || ' ' || outcome AS verdict, count(*)
                        FROM inlines_named i JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
                        WHERE compiler = 'jvmci' AND tree_exact AND callee LIKE 'Shapes%'
                          AND (outcome = 'inlined' OR reason NOT LIKE 'bytecode parser%')
                        GROUP BY 1"""))
                .containsExactlyInAnyOrderElementsOf(
                        traced(rig.files("-graal.txt").get(0)))
                .anyMatch(row -> row.startsWith("area inlined"))
                .anyMatch(row -> row.startsWith("kept refused"));
        assertThat(rows("SELECT reason FROM inlines WHERE reason_class = 'other'"))
                .isEmpty();
    }

    /** The count of each callee's verdicts in Graal's own text. The parser's note comes before most, and is none. */
    private static List<String> traced(Path file) throws IOException {
        Map<String, Integer> counts = new TreeMap<>();
        List<String> lines = Files.readAllLines(file);
        // The VM may exit between a compile's text and its line of JSON.
        while (!lines.get(lines.size() - 1).startsWith("{")) {
            lines = lines.subList(0, lines.size() - 1);
        }
        for (String line : lines) {
            Matcher verdict = VERDICT.matcher(line);
            if (!line.startsWith("{")
                    && verdict.find()
                    && verdict.group(1).startsWith("Shapes")
                    && !verdict.group(4).startsWith("bytecode parser")) {
                counts.merge(
                        verdict.group(2) + (verdict.group(3).equals("yes") ? " inlined" : " refused"), 1, Integer::sum);
            }
        }
        return counts.entrySet().stream()
                .map(count -> count.getKey() + "," + count.getValue())
                .toList();
    }

    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "jdk25.home", matches = ".+")
    void aJdkWithoutGraalIsToldHowToGetItAndAMisspeltOptionFailsAtOnce() {
        Ended bare = capture("--compiler=graal", "--", "java", "Main");
        Ended misspelt =
                capture("--compiler=graal", "--graal-jars=" + JARS, "--flag=graal.Inlin=true", "--", "java", "Main");

        assertThat(bare.status()).isEqualTo(2);
        assertThat(bare.err()).contains("does not start with Graal", "mvn -q dependency:copy", "--graal-jars");
        assertThat(misspelt.status()).isEqualTo(2);
        assertThat(misspelt.err()).contains("does not start with [graal.Inlin=true]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --compiler=graal --module=java.sql           | does not go with --module or --jar
            --compiler=graal --frozen -- java Main       | does not go with --frozen
            --compiler=graal --marginal -- java Main     | does not go with --marginal
            --compiler=graal --policy=p.sql -- java Main | does not go with --policy
            --graal-jars=graal -- java Main              | needs --compiler graal
            """)
    void whatGraalCannotDoIsRefused(String arguments, String message) {
        Ended ended = rig.capture((Object[]) arguments.split(" "));

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains(message);
    }

    @Test
    @Tag("slow")
    void aDiffWithC2ListsTheCallsThatOnlyOneInlined() {
        jitlake("ingest", FIXTURES.resolve("c2.log.zst"), "--label", "jit=c2", "--lake", lake)
                .succeeded();
        jitlake("ingest", FIXTURES, "--label", "jit=graal", "--lake", lake).succeeded();

        List<String> sites = jitlake(
                        "run",
                        "diff-sites",
                        "--param=base=jit=c2",
                        "--param=head=jit=graal",
                        "--format=csv",
                        "--lake",
                        lake)
                .succeeded()
                .out()
                .lines()
                .filter(row -> row.contains("c2 vs jvmci") && row.contains("Shapes::work") && !row.contains("fib"))
                .toList();

        // C2 leaves a call with three receivers. Both inline the lambda, twice and the bridge, and neither kept or mix.
        assertThat(sites)
                .allMatch(
                        row -> row.contains("flipped,refused,inlined") && row.contains("virtual call,relevance-based"))
                .extracting(row -> row.split(",", -1)[9])
                .containsExactly("Shapes$Square::area", "Shapes$Strip::area", "Shapes$Dot::area");
        assertThat(rows("""
                        SELECT callee FROM inlines_named WHERE root = 'Shapes::work' AND tier = 4 AND depth = 1
                        GROUP BY site_id, callee HAVING count(DISTINCT compiler) = 2 AND bool_and(site_exact)"""))
                .contains(
                        "Shapes$$Lambda::applyAsInt",
                        "Shapes::twice",
                        "Shapes::mix",
                        "Shapes::kept",
                        "Shapes::fib",
                        "Shapes$Crate::content");
    }
}
