package dev.jitlake.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plants a marker wherever a format holds a command line, an environment or a job, and searches all that comes out. */
class SecretsIT {
    private static final String MARKER = "hunter";
    private static final String VARIABLES =
            "DOTNET_TieredPGO=0,Db:Password=hunter,hunter-key=1,DOTNET_Db=a=b;Pwd=hunter,"
                    + "DOTNET_JitStdOutFile=/hunter,DOTNET_JitPath=/hunter/jit.so,DOTNET_ReadyToRun=hunter,"
                    + "A=b, Server=hunter, hunter=c [Pwd=hunter]";
    private static final String JOB = "Job-ABCDEF(EnvironmentVariables=" + VARIABLES
            + ", Arguments=/p:Password=hunter, BuildConfiguration=hunter, NuGetReferences=hunter 1.0)";

    @TempDir
    Path folder;

    private Path traces;
    private Shell jitlake;

    @BeforeEach
    void folders() throws IOException {
        traces = Files.createDirectory(folder.resolve("traces"));
        jitlake = new Shell(folder.resolve("lake"));
    }

    @Test
    void noFormatGivesAwayItsMarker() throws Exception {
        recordHotSpot();
        plant("dotnet/shapes-opt-net10.nettrace.zst", utf16("/opt/dotnet/"), utf16("/opt/hunter/"));
        plant(
                "openj9/local.vlog",
                "vlog=jit",
                "vlog=hunter,log=/hunter,limitFile=(hunter,1,2),{a*}(count=1,log=hunter),traceFilter=hunter,x=hunter"
                        + "\n#INFO:  \nJIT: env var TR_Options is set to hunter\n#INFO:  ");
        plant(
                "jmh/jmh-1.37-gc-comp.json",
                "\"jvmArgs\" : [",
                "\"jvmArgs\" : [\"-Dkey=hunter\", \"-javaagent:a.jar=hunter\", \"-XX:MaxInlineSize=hunter\"",
                "/opt/jdk-17",
                "/hunter");
        // Each export gets a method of its own, or they would be one run.
        String bdn = "benchmarkdotnet/synthetic/";
        plant(
                bdn + "Shop.Carts-20240101-120000.log",
                "Parse: DefaultJob",
                "A: Job-ABCDEF(EnvironmentVariables=KEY=hunter\nhunter)",
                "DefaultJob",
                JOB);
        bdn += "results/Shop.Carts-";
        plant(bdn + "report-full-compressed.json", "DefaultJob", JOB.replace("A=b", "A=b\\n"), "Parse", "B");
        plant(bdn + "measurements.csv", "DefaultJob,DefaultJob", "Job-ABCDEF,\"" + JOB + "\"", "Parse", "C");
        plant(
                bdn + "report-github.md",
                "\n\n```\n|",
                "\n\nEnvironmentVariables=" + VARIABLES + "  Arguments=hunter\n```\n|",
                "Parse",
                "D");
        plant(bdn + "report.csv", "Runtime", "EnvironmentVariables", ".NET 8.0", '"' + VARIABLES + '"', "Parse", "E");

        StringBuilder all = new StringBuilder();
        List<Path> files = filesIn(traces);
        for (Path file : files) {
            assertThat(Files.readString(file, ISO_8859_1)).as("%s", file).containsAnyOf(MARKER, utf16(MARKER));
            // In one ingest, a richer file of a run would hide what a poorer one gives.
            Shell own = new Shell(folder.resolve("lakes").resolve(file.getFileName()));
            all.append(own.ok("ingest", file));
            assertThat(Lake.at(own.lake()).snapshot().runs(Table.RUNS))
                    .as("%s", file)
                    .hasSize(1);
        }
        all.append(jitlake.ok("ingest", traces));
        all.append(jitlake.ok("report", "--out", folder.resolve("report.html")));
        all.append(jitlake.ok("lake", "verify"));
        all.append(Files.readString(folder.resolve("report.html")));
        all.append(allStoredIn(folder.resolve("lakes"))).append(allStoredIn(jitlake.lake()));

        assertThat(files).hasSize(11);
        assertThat(all.toString().lines().filter(line -> line.contains(MARKER))).isEmpty();
        assertThat(all.toString().lines()).anyMatch(line -> line.contains("DOTNET_TieredPGO=0,"));
        assertThat(all.toString().lines()).anyMatch(line -> line.contains("MaxInlineSize=70"));
    }

    /** JFR's stock settings also record the environment, the properties and every text flag. */
    private void recordHotSpot() throws Exception {
        Files.writeString(folder.resolve("arguments"), "-Dfile=hunter -XX:MaxInlineSize=70\n");
        Files.writeString(folder.resolve("flags"), "ErrorFile=hunter\n");
        Files.writeString(folder.resolve("hunter.commands"), "# hunter\nprint hunter/A.b\n");
        Files.writeString(folder.resolve("hunter.json"), "[{match: \"hunter.A::b\", Log: true}]");
        ProcessBuilder vm = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+LogCompilation",
                "-XX:LogFile=traces/vm.log",
                "-XX:StartFlightRecording=filename=traces/vm.jfr,name=hunter",
                "-XX:+PrintCompilation",
                "-XX:+PrintVMOptions",
                "-XX:TieredStopAtLevel=1",
                "-XX:Flags=flags",
                "-XX:CompileCommandFile=hunter.commands",
                "-XX:CompilerDirectivesFile=hunter.json",
                "-XX:OnError=echo hunter",
                "-Dhunter=a -XX:CompileThreshold=hunter",
                "@arguments",
                "-cp",
                "hunter.jar",
                "hunter.Missing",
                "hunter");
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "PASSWORD")) {
            vm.environment().put(variable, "-D" + variable + "=hunter");
        }
        assertThat(vm.directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(traces.resolve("vm.txt").toFile())
                        .start()
                        .waitFor())
                .as("the VM starts, and ends for want of its main class")
                .isOne();
    }

    private static String utf16(String text) {
        return new String(text.getBytes(UTF_16LE), ISO_8859_1);
    }

    /** Copies a fixture with some texts replaced, each given before its replacement. */
    private void plant(String fixture, String... edits) throws IOException {
        Path file = Shell.HOME.resolve("fixtures").resolve(fixture);
        try (InputStream in = fixture.endsWith(".zst")
                ? new ZstdInputStream(Files.newInputStream(file))
                : Files.newInputStream(file)) {
            String text = new String(in.readAllBytes(), ISO_8859_1);
            for (int i = 0; i < edits.length; i += 2) {
                assertThat(text.contains(edits[i]))
                        .as("%s in %s", edits[i], fixture)
                        .isTrue();
                text = text.replace(edits[i], edits[i + 1]);
            }
            Files.writeString(traces.resolve(file.getFileName().toString().replace(".zst", "")), text, ISO_8859_1);
        }
    }

    private static List<Path> filesIn(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** The bytes of every file, and the rows of every part, live or not. */
    private String allStoredIn(Path root) throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : filesIn(root)) {
            all.append(Files.readString(file, ISO_8859_1));
        }
        return all
                + jitlake.rows(filesIn(root).stream()
                        .filter(file -> file.toString().endsWith(".parquet"))
                        .map(file -> "SELECT t::VARCHAR FROM read_parquet('" + file + "') t")
                        .collect(Collectors.joining(" UNION ALL ")));
    }

    @Test
    void verifyFindsWhatEarlierReadersStoredUntilItIsPurged() throws IOException {
        BenchmarkRow leaky = new BenchmarkRow(1, "A.B", Map.of());
        leaky.job = "Named(Arguments=/p:Password=hunter, LaunchCount=1)";
        BenchmarkRow clean = new BenchmarkRow(1, "A.B", Map.of());
        clean.job = "EnvironmentVariables=DOTNET_TieredPGO=0, LaunchCount=1";
        storeSynthetic("leaky", new RunRow(RunKind.RESULTS, "coreclr", Map.of(), Map.of()), leaky);
        storeSynthetic("clean", new RunRow(RunKind.RESULTS, "coreclr", Map.of(), Map.of()), clean);
        storeSynthetic("j9", new RunRow(RunKind.PROCESS, "openj9", Map.of(), Map.of("log", "/hunter")));
        jitlake.ok("lake", "tag", "paper");

        Shell.Outcome found = jitlake.run("lake", "verify");
        assertThat(found.status()).isEqualTo(1);
        assertThat(found.out())
                .contains("2 problems", "run_id=leaky", "run_id=j9")
                .doesNotContain(MARKER);

        jitlake.ok("lake", "drop", "--where", "run_id=leaky");
        jitlake.ok("lake", "drop", "--where", "run_id=j9");
        jitlake.ok("lake", "vacuum", "--grace", "0s");
        assertThat(jitlake.run("lake", "verify").out()).contains("2 problems", "tag --delete paper");
        assertThat(allStoredIn(jitlake.lake())).contains(MARKER);

        jitlake.ok("lake", "tag", "--delete", "paper");
        jitlake.ok("lake", "vacuum", "--grace", "0s");
        jitlake.ok("lake", "verify");
        assertThat(allStoredIn(jitlake.lake())).contains("TieredPGO").doesNotContain(MARKER);
    }

    private void storeSynthetic(String run, Row... rows) {
        Lake lake = Lake.at(jitlake.lake());
        List<Part> parts = new ArrayList<>();
        for (Row row : Stream.concat(Stream.of(rows), Stream.of(new FileRow("/" + run, null)))
                .toList()) {
            try (PartWriter writer = lake.newPart(Table.of(row))) {
                writer.add(run, row);
                parts.add(writer.finish());
            }
        }
        lake.tryCommit(lake.snapshot(), new Commit("ingest", Instant.now(), parts, List.of()));
    }
}
