package dev.jitlake.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The configuration that each format gives its run. */
class ConfigurationIT {
    @TempDir
    Path folder;

    private <T> List<T> runsOf(Path file, Function<StoredRow, T> value) {
        TestLake lake = new TestLake(folder.resolve(file.getFileName() + "-lake"));
        lake.ingest(file);
        List<T> values = new ArrayList<>();
        for (Part part : lake.lake.snapshot().parts(Table.RUNS)) {
            lake.lake.read(part, row -> values.add(value.apply(row)));
        }
        return values;
    }

    private List<String> configurationsOf(Path file) {
        return runsOf(file, row -> row.textMap("jit_settings").toString());
    }

    private Path edited(String fixture, String text, String replacement) throws IOException {
        String original = Files.readString(Fixtures.HOME.resolve("fixtures").resolve(fixture));
        assertThat(original).contains(text);
        return Fixtures.write(folder.resolve("edited"), original.replace(text, replacement));
    }

    @Test
    void aLogARecordingAndAConsoleSayWhatTheVmUnderstood() throws Exception {
        Fixtures.write(folder.resolve("arguments"), "-XX:MaxInlineSize=0x46 -XX:InlineSmallCode=2k\n");
        String console = Fixtures.java(
                folder,
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+LogCompilation",
                "-XX:LogFile=vm.log",
                "-XX:StartFlightRecording=filename=vm.jfr,settings=" + Fixtures.HOME.resolve("datasets/jit.jfc"),
                "-XX:+PrintCompilation",
                "-XX:+PrintCommandLineFlags",
                "-XX:+PrintFlagsFinal",
                "@arguments",
                "-Dchild=-Xint -XX:FreqInlineSize=5 -XX:MaxInlineSize=1 -XX:CompileCommand=exclude,a.B::c",
                "-XX:MaxTrivialSize=6",
                "-XX:CompileCommand=dontinline,java.lang.String::length",
                "-version");
        assertThat(console)
                .containsPattern(" MaxInlineSize += 70 ")
                .containsPattern(" InlineSmallCode += 2048 ")
                .containsPattern(" FreqInlineSize += 325 ");
        String set = "{CompileCommand=dontinline java.lang.String::length, InlineSmallCode=2048, MaxInlineSize=70";

        for (String file : List.of("vm.log", "vm.jfr")) {
            assertThat(configurationsOf(folder.resolve(file)))
                    .containsExactly(set + ", release=" + Runtime.version().feature() + "}");
        }
        // A console names no release, so it cannot tell that 6 is the default.
        assertThat(configurationsOf(Fixtures.write(folder.resolve("vm.txt"), console)))
                .containsExactly(set + ", MaxTrivialSize=6}");
    }

    @ParameterizedTest
    @CsvSource({"zoo-8, 8", "zoo-11, 11", "zoo-17, 17", "zoo-21, 21", "zoo-25, 25"})
    void aLogAndItsRecordingAgreeOnEveryJdk(String name, int release) {
        for (String format : List.of(".log", ".jfr")) {
            assertThat(configurationsOf(Fixtures.path(name + format)))
                    .containsExactly("{CompileCommand=exclude Zoo::step, release=" + release + "}");
        }
    }

    @ParameterizedTest
    @CsvSource({"zoo-8.jfr", "zoo-11.jfr", "zoo-25.jfr", "bulk-17-c2.jfr", "bulk-25-xcomp-70.jfr", "c2only-25.log"})
    void aRowWithoutTheColumnGivesTheSameFromItsFlags(String name) {
        assertThat(runsOf(Fixtures.path(name), row -> {
                    assertThat(Configuration.of(
                                    "hotspot", row.text("runtime_version"), row.textMap("flags"), Map.of(), null))
                            .isEqualTo(row.textMap("jit_settings"));
                    return row.runId();
                }))
                .hasSize(1);
    }

    @Test
    void eachProcessOfAConsoleHasItsOwnEcho() {
        String process =
                "%s\n     10    1       3       a.B::c (5 bytes)\n     11    2       3       a.B::d (5 bytes)\n";
        String synthetic = process.formatted("CompileCommand: exclude a/B.e bool exclude = true")
                + process.formatted("Picked up _JAVA_OPTIONS: -Dx='a -XX:-Inline' -XX:MaxInlineSize=70");

        assertThat(configurationsOf(Fixtures.write(folder.resolve("two.txt"), synthetic)))
                .containsExactlyInAnyOrder("{CompileCommand=exclude a.B::e}", "{MaxInlineSize=70}");
    }

    @Test
    void openJ9KeepsWhatSteersAndNotWhatLogs() throws IOException {
        assertThat(configurationsOf(edited("openj9/local.vlog", "vlog=jit", "vlog=jit,limitFile=/a/b,traceFull")))
                .singleElement()
                .asString()
                .matches("\\{limitFile=#\\w{8}, release=.*, scratchSpaceLimit=4096, "
                        + "\\{shop/Cart.scan\\(\\*}\\(count=1,optLevel=warm\\)=true}");
    }

    @Test
    void jmhGivesTheFlagsOfItsForks() throws IOException {
        Path results = edited(
                "jmh/jmh-1.37-gc-comp.json",
                "\"jvmArgs\" : [",
                "\"jvmArgs\" : [\"-Dx=a -XX:-Inline\", \"-XX:MaxInlineSize=0x46\"");

        assertThat(configurationsOf(results)).containsExactly("{MaxInlineSize=70, release=17}");
    }

    @Test
    void benchmarkDotNetGivesTheKnobsOfItsJobsInDecimal() throws IOException {
        Path log = edited(
                "benchmarkdotnet/synthetic/Shop.Carts-20240101-120000.log",
                ": DefaultJob",
                ": Job-ABCDEF(EnvironmentVariables=DOTNET_JitExtDefaultPolicyMaxIL=20,DOTNET_ReadyToRun=1,"
                        + " Arguments=/p:TieredPGO=false)");

        assertThat(configurationsOf(log)).containsExactly("{JitExtDefaultPolicyMaxIL=32, TieredPGO=0, release=8}");
    }

    @Test
    void aLabelThatNamesAKnobCountsWhereTheFilesCannotTell() {
        Map<String, String> labels = Map.of("ReadyToRun", "0", "MaxInlineSize", "70", "branch", "main");

        assertThat(Configuration.of("coreclr", "10.0.1", Map.of(), labels, Map.of("release", "10")))
                .isEqualTo(Map.of("ReadyToRun", "0", "release", "10"));
        assertThat(Configuration.of("hotspot", null, Map.of(), labels, Map.of()))
                .isEqualTo(Map.of("MaxInlineSize", "70"));
        assertThat(Configuration.of("hotspot", "17", Map.of(), labels, Map.of("release", "17")))
                .isEqualTo(Map.of("release", "17"));
    }
}
