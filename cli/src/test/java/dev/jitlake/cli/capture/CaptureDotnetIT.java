package dev.jitlake.cli.capture;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.lab.tune.program.DotnetProgram;
import dev.jitlake.lab.tune.program.Goal;
import dev.jitlake.lab.tune.program.Launch;
import dev.jitlake.lab.tune.program.Metric;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** From captures on a real .NET to the tables. */
@EnabledIfSystemProperty(named = "dotnet.root", matches = ".+", disabledReason = "needs -Ddotnet.root, as in .ci/run")
class CaptureDotnetIT {
    private static final Path ROOT = Path.of(System.getProperty("dotnet.root", ""));

    /** Synthetic. In IL, Add is two loads, add and ret; Twice is two loads, a call and ret. No type meets Unmet's constraint. */
    private static final String PROGRAM = """
            namespace Sums;
            abstract class P {
                static int Add(int a, int b) => a + b;
                static int Twice(int a) => Add(a, a);
                static T Same<T>(T value) => value;
                static T Sum<T>(T a) where T : struct, System.Numerics.INumber<T> => a + a;
                static int Unmet<T>() where T : struct, IUnused => 0;
                interface IUnused {}
                static class Box<T> where T : System.IO.Stream { static long Length(T of) => of.Length; }
                public abstract void Nothing();
                static int NeedsGone() => Gone.Value();
                static int Main(string[] args) {
                    long sum = 0;
                    for (int i = 0; i < 1000; i++) sum += Twice(i);
                    return sum > 0 ? args.Length : 9;
                }
            }
            """;

    private static Path app;

    private CaptureRig rig;
    private Path lake;

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException, InterruptedException {
        Path gone = compile(folder, "Gone", "public class Gone { public static int Value() => 1; }", "-t:library");
        app = program(folder, PROGRAM, "-r:Gone.dll");
        Files.delete(gone);
    }

    /** Builds App.dll, ready to run. */
    static Path program(Path folder, String source, String option) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("App.runtimeconfig.json"), """
                {"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"},
                  "rollForward": "LatestMajor", "configProperties": {"System.Globalization.Invariant": true}}}
                """);
        return compile(folder, "App", source, option);
    }

    static Path compile(Path folder, String name, String source, String option)
            throws IOException, InterruptedException {
        Files.writeString(folder.resolve(name + ".cs"), source);
        Path runtime =
                Folders.list(ROOT.resolve("shared/Microsoft.NETCore.App")).get(0);
        Path compiler = Folders.list(ROOT.resolve("sdk")).get(0).resolve("Roslyn/bincore/csc.dll");
        List<String> command = new ArrayList<>(List.of(ROOT.resolve("dotnet").toString(), compiler.toString()));
        command.addAll(List.of("-nologo", "-optimize", "-r:" + runtime.resolve("System.Private.CoreLib.dll")));
        command.addAll(List.of(option, "-out:" + name + ".dll", name + ".cs"));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        Process process = builder.redirectErrorStream(true).start();
        List<String> messages = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as(messages.toString()).isZero();
        return folder.resolve(name + ".dll");
    }

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new CaptureRig(folder);
        lake = folder.resolve("lake");
    }

    private Ended capture(Object... arguments) {
        return jitlake(
                Stream.concat(Stream.of("capture", "dotnet", "--dotnet", ROOT, "--out", rig.out), Stream.of(arguments))
                        .toArray());
    }

    /** The runtime's own figure is elapsed time, which no CPU time can be far above. The loop's must not count. */
    @Test
    @Tag("slow")
    void aTuningReadsTheJitsCpuTime(@TempDir Path folder) throws Exception {
        Path spinner = program(folder, """
                class P {
                    static void Main() {
                        long sum = 1;
                        for (int i = 0; i < 300_000_000; i++) sum = sum * 31 + i;
                        Internal.Console.WriteLine(sum + " " + System.Runtime.JitInfo.GetCompilationTime().Ticks * 100);
                    }
                }
                """, "-t:exe");
        Metric elapsedNs = new Metric(Pattern.compile("[0-9]+$"), null);
        try (Launch launch = new Launch(600, warning -> {})) {
            Reading reading = new DotnetProgram(List.of("dotnet", spinner.toString()), ROOT, Goal.JIT_TIME, elapsedNs)
                    .measure(Candidate.DEFAULT, launch);
            assertThat(reading.cost()).isBetween(1e4, 5 * reading.speed());
        }
    }

    private void ingest(Path folder) {
        jitlake("ingest", folder, "--lake", lake, "--strict").succeeded();
    }

    private List<String> rows(String sql) {
        return CaptureRig.rows(lake, sql);
    }

    private double number(String sql) {
        return Double.parseDouble(rows(sql).get(0));
    }

    @Test
    void everyMethodIsAccountedForAndTheFolderNeedsNoAssembly() throws IOException {
        Path copy = Files.copy(app, rig.folder.resolve("App.dll"));
        capture("--assembly", copy, "--flag=JitTimeLogCsv=dotnet.csv").succeeded();
        List<String> compiled = Stream.of("::Add", "::Twice", "::Same", "::Sum", "::Main", "::.ctor", "+Box`1::Length")
                .map(name -> "Sums.P" + name)
                .toList();
        assertThat(rig.account())
                .isEqualTo(Map.of(
                        "compiled", compiled,
                        "open generic", List.of("Sums.P::Unmet"),
                        "abstract", List.of("Sums.P::Nothing"),
                        "dependency failed to load", List.of("Sums.P::NeedsGone")));
        Files.delete(copy);
        ingest(Files.move(rig.out, rig.folder.resolve("moved")));

        assertThat(rows("""
                SELECT replace(full_name, '[System.__Canon]', '') FROM compilations JOIN methods USING (run_id, method_id)
                WHERE regime = 'forced' AND status = 'ok' AND identity = 'exact'""")).containsExactlyInAnyOrderElementsOf(compiled);
        assertThat(rows("SELECT callee, callee_bytes, depth FROM inlines_named WHERE root = 'Sums.P::Main'"))
                .containsExactly("Sums.P::Twice,8,1", "Sums.P::Add,4,2");
        assertThat(rows("SELECT labels['target'], complete FROM runs")).containsExactly("App,true");
        assertThat(number("SELECT count(*) FROM phases")).isPositive();
    }

    @Test
    void aSweepIsDecimalAndResumes() {
        String sweep = "--sweep=JitExtDefaultPolicyMaxIL=40,128";
        Ended first = capture("--assembly=System.Private.Uri", sweep, "--flag=JitInlineLimit=3")
                .succeeded();
        Ended again = capture("--assembly=System.Private.Uri", sweep, "--flag=JitInlineLimit=3", "--repeat=2")
                .succeeded();
        ingest(rig.out);

        assertThat(first.err()).contains("ignores JitInlineLimit").doesNotContain("ignores JitExt");
        assertThat(again.out()).contains("2 recorded, 2 already there");
        assertThat(rows("SELECT DISTINCT jit_settings['JitExtDefaultPolicyMaxIL'] FROM runs"))
                .contains("40");
        // Read as hexadecimal, the limits would be 64 and 296. Only a callee within the limit is weighed.
        String largestWeighed = "SELECT max(callee_bytes) FROM inlines_named WHERE reason = 'unprofitable inline'"
                + " AND labels['JitExtDefaultPolicyMaxIL'] = ";
        assertThat(number(largestWeighed + "'40'")).isBetween(33.0, 40.0);
        assertThat(number(largestWeighed + "'128'")).isBetween(100.0, 128.0);
        assertThat(rows("""
                SELECT count(*), count(DISTINCT n) FROM (
                    SELECT sum(inline_count) n FROM compilations WHERE regime = 'forced' GROUP BY run_id)""")).containsExactly("4,2");
    }

    @Test
    void aProgramIsRecordedAsItRunsAndItsFailureIsReported() {
        assertThat(capture("--", "dotnet", app, "fail").err()).contains("exited with status 1");
        rig = new CaptureRig(rig.folder.resolve("second"));
        capture("--", "dotnet", app).succeeded();
        ingest(rig.out);

        assertThat(rows("""
                SELECT labels['target'], regime, tier, bytecode_bytes FROM compilations_named
                WHERE method = 'Sums.P::Twice' ORDER BY compile_id LIMIT 1""")).containsExactly("App,natural,3,8");
    }

    @Test
    void theProgramsOfOneCommandStayApart() throws IOException {
        Path other = Files.copy(app, rig.folder.resolve("Other.dll"));
        Files.copy(app.resolveSibling("App.runtimeconfig.json"), other.resolveSibling("Other.runtimeconfig.json"));
        capture("--flag=TieredPGO=0", "--", "sh", "-c", "dotnet \"$0\" && dotnet \"$1\"", app, other)
                .succeeded();
        ingest(rig.out);

        assertThat(rows("SELECT program_id, flags['TieredPGO'] FROM runs JOIN run_configurations USING (run_id)"))
                .containsExactlyInAnyOrder("sh App,0", "sh Other,0");
    }

    @Test
    void whatIsNoAssemblyIsNamed() throws IOException {
        Path text = Files.writeString(rig.folder.resolve("notes.dll"), "not an image");

        assertThat(capture("--assembly", text).err()).contains("notes.dll: not a .NET assembly");
        assertThat(capture("--assembly=System.Nothing").err()).contains("System.Nothing: no such file");
        assertThat(rig.out).doesNotExist();
    }

    @Test
    void nearlyEveryCalleeOfALargeLibraryGetsItsSize() throws IOException {
        capture("--assembly=System.Private.Xml").succeeded();
        ingest(rig.out);

        // The trace gives each root's size too, and a table that differs from it is not used.
        assertThat(rows("SELECT count(message) FROM files")).containsExactly("0");
        assertThat(number("SELECT count(*) FROM studied_compilations"))
                .isGreaterThan(15_000)
                .isEqualTo(rig.account().get("compiled").size());
        String sized = "SELECT count(callee_bytes) / count(callee_id) FROM studied_inlines WHERE outcome = ";
        assertThat(number(sized + "'inlined'")).isGreaterThan(0.99);
        // A virtual call names the declared method, which often has no IL.
        assertThat(number(sized + "'refused' AND reason_class <> 'not direct'")).isGreaterThan(0.95);
        assertThat(rows("SELECT count(*) FROM inlines WHERE callee_bytes = 0")).containsExactly("0");
        assertThat(rows("SELECT DISTINCT reason FROM inlines WHERE reason_class = 'other'"))
                .isEmpty();
        Path fits = rig.folder.resolve("fits.csv");
        jitlake("run", "size-vs-time", "--lake", lake, "--out", fits).succeeded();
        assertThat(number("SELECT max(r2) FROM '" + fits
                        + "' WHERE measure = 'code_bytes' AND predictor = 'total_bytes'"))
                .isGreaterThan(0.7);
    }

    /** The JIT's own listing of an untraced run gives the code size. */
    @Test
    @Tag("slow")
    void aTuningCountsTheProgramsCodeAndNotTheTracings() throws IOException {
        Path listing = rig.folder.resolve("listing.txt");
        String script = "[ -n \"$DOTNET_EnableEventPipe\" ] || [ -e \"$0\" ] ||"
                + " export DOTNET_JitDisasmSummary=1 DOTNET_JitStdOutFile=\"$0\";"
                + " DOTNET_TieredCompilation=0 dotnet \"$1\" && echo 1";
        jitlake(
                        "tune",
                        "dotnet",
                        "--dotnet",
                        ROOT,
                        "--out",
                        rig.out,
                        "--goal",
                        "code-size",
                        "--metric",
                        "^1$",
                        "--",
                        "sh",
                        "-c",
                        script,
                        listing,
                        app)
                .succeeded();

        String first = Files.readAllLines(rig.out.resolve("journal.jsonl")).get(1);
        // A method of the runtime that the tracing calls first is taken for the tracing's.
        assertThat(Integer.parseInt(first.replaceAll(".*\"cost\":(\\d+).*", "$1")))
                .isBetween(listedBytes(listing, "compiled Sums."), listedBytes(listing, "compiled "))
                .isPositive();
        assertThat(rig.out.resolve("tune.html")).content().contains("JitNoInline", "code_bytes");
    }

    private static int listedBytes(Path listing, String opening) throws IOException {
        return Pattern.compile(opening + ".*code size=(\\d+)")
                .matcher(Files.readString(listing))
                .results()
                .mapToInt(size -> Integer.parseInt(size.group(1)))
                .sum();
    }
}
