package dev.jitlake.cli.tune;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tunings of real VMs. The budgets are far above what they take, so that a busy machine changes no verdict. */
class TuneIT {
    private static final String JAVA = Path.of(CaptureRig.JDK, "bin", "java").toString();
    private static final String SECRET = "hunter2";

    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("o'ut, 100%");
    }

    private Ended tune(Object... arguments) {
        return jitlake(Stream.concat(Stream.of("tune", "hotspot", "--out", out()), Stream.of(arguments))
                .toArray());
    }

    private JsonObject result() throws IOException {
        return JsonParser.parseString(Files.readString(out().resolve("tune.json")))
                .getAsJsonObject();
    }

    private List<String> stagesAndCandidates() throws IOException {
        return Files.readAllLines(out().resolve("journal.jsonl")).stream()
                .filter(line -> line.startsWith("{\"step\":\"trial\""))
                .map(line -> line.substring(line.indexOf("\"stage\""), line.indexOf("\"seconds\"")))
                .toList();
    }

    /**
     * Under -Xbatch the allocated bytes do not depend on timing, and without C1 there are few candidates. The command's own
     * limit must give way to the trial's.
     */
    @Test
    @Tag("slow")
    void findsThePlantedWinOnceAndResumesItsConfirmation() throws Exception {
        String source = Shell.HOME.resolve("bench/tuning/Planted.java").toString();
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-d", folder.toString(), source))
                .isZero();
        List<String> program = List.of(
                JAVA,
                "-Xbatch",
                "-XX:-TieredCompilation",
                "-XX:FreqInlineSize=300",
                "-Dkey=" + SECRET,
                "-cp",
                folder.toString(),
                "Planted",
                "2");
        Object[] arguments = Stream.concat(
                        Stream.of("--budget", "10m", "--metric", "allocated (\\d+)", "--"), program.stream())
                .toArray();
        Ended ended = tune(arguments).succeeded();

        JsonObject result = result();
        assertThat(result.getAsJsonObject("flags").keySet()).containsExactly("FreqInlineSize");
        assertThat(result.getAsJsonObject("flags").get("FreqInlineSize").getAsInt())
                .isGreaterThanOrEqualTo(338);
        assertThat(result.get("directives").isJsonNull()).isTrue();
        assertThat(result.get("gain").getAsDouble())
                .isBetween(
                        result.getAsJsonArray("interval").get(0).getAsDouble(),
                        result.getAsJsonArray("interval").get(1).getAsDouble());
        assertThat(ended.out()).startsWith("Confirmed: ").contains("Planted::step (338 B) in Planted::walk");
        assertThat(ended.err()).contains("screen, trial", "confirm, trial");
        for (String file : List.of("tune.json", "tune.html", "journal.jsonl")) {
            assertThat(out().resolve(file)).content().doesNotContain(SECRET).contains("FreqInlineSize");
        }

        // Pasted into a shell, the advice leaves of 2,000,000 points of 32 bytes what the gain says.
        String advice = ended.out()
                .lines()
                .filter(line -> line.contains("_JAVA_OPTIONS="))
                .findFirst()
                .orElseThrow();
        Process pasted = new ProcessBuilder(
                        Stream.concat(Stream.of("sh", "-c", advice + " \"$@\"", "sh"), program.stream())
                                .toList())
                .start();
        double allocated =
                Double.parseDouble(pasted.inputReader().lines().toList().get(1).replace("allocated ", ""));
        assertThat(1 - allocated / 64e6)
                .isGreaterThan(0.8)
                .isCloseTo(result.get("gain").getAsDouble(), within(0.02));

        // Killed while it wrote one of the last trials, and resumed with another budget.
        List<String> before = stagesAndCandidates();
        Path journal = out().resolve("journal.jsonl");
        List<String> lines = Files.readAllLines(journal);
        Files.writeString(journal, String.join("\n", lines.subList(0, lines.size() - 5)) + "\n{\"step\":\"tr");
        arguments[1] = "1h";
        assertThat(tune(arguments).succeeded().err()).contains("resuming").doesNotContain("screen");
        assertThat(stagesAndCandidates()).isEqualTo(before);

        String finished = Files.readString(journal);
        assertThat(tune(arguments).succeeded().err()).contains("its verdict stands");
        assertThat(journal).hasContent(finished);
        arguments[3] = "checksum (\\d+)";
        assertThat(tune(arguments).err()).contains("holds a tuning with other settings (--metric");
    }

    /** A script in front of the VM fails under any inlining flag, and prints a secret as it does. */
    @Test
    @Tag("slow")
    void failedCandidatesAreReportedAndNothingIsConfirmed() throws IOException {
        Path classes = new CaptureRig(folder).compile("""
                class Sum {
                    public static void main(String[] args) {
                        long sum = 0;
                        for (int i = 0; i < 50_000; i++) sum += Integer.toString(i).hashCode();
                    }
                }
                """);
        String script = "case $_JAVA_OPTIONS in *Inline*) echo $0; exit 3;; esac; exec \"$@\"";
        Ended ended = tune("--goal", "code-size", "--", "sh", "-c", script, SECRET, JAVA, "-cp", classes, "Sum")
                .succeeded();

        assertThat(ended.out())
                .startsWith("Nothing was confirmed")
                .contains("this budget would have detected", "the program exited with status 3");
        JsonObject result = result();
        assertThat(result.getAsJsonObject("flags").keySet()).isEmpty();
        assertThat(Stream.of("directives", "gain", "interval"))
                .allMatch(key -> result.get(key).isJsonNull());
        assertThat(result.getAsJsonArray("failed")).isNotEmpty();
        assertThat(out().resolve("tune.html"))
                .content()
                .contains("exited with status 3")
                .doesNotContain(SECRET);
    }

    @Test
    void aBudgetTooSmallForAnyTrialConfirmsNothing() throws IOException {
        Ended ended = tune("--budget", "1s", "--", "sleep", "60").succeeded();
        assertThat(ended.err()).contains("--budget is too small");
        assertThat(ended.out()).startsWith("Nothing was confirmed").contains("too short to detect");
        assertThat(result().getAsJsonObject("flags").keySet()).isEmpty();
        assertThat(result().get("verdict").getAsString()).isEqualTo("out_of_time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -- JAVA NoSuchClass              | 1 | Could not find or load main class NoSuchClass
            -- true                          | 1 | started no JVM
            --budget 5 -- true               | 2 | no span of time
            --max-slowdown 0.05 -- true      | 2 | no percentage
            """)
    void whatCannotBeTunedIsSaidAtOnce(String words, int status, String message) {
        Ended ended = tune(Stream.of(words.split(" "))
                .map(word -> word.replace("JAVA", JAVA))
                .toArray());
        assertThat(ended.err()).contains(message);
        assertThat(ended.status()).isEqualTo(status);
        assertThat(out().resolve("tune.json")).doesNotExist();
    }
}
