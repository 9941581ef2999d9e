package dev.jitlake.cli.capture;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Single inlines on a real .NET. The expected sizes are those that the JIT prints in a process of its own. */
class CaptureDotnetMarginalIT {
    private static final String ROOT = System.getProperty("dotnet.root", "");

    /**
     * Synthetic. The JIT asks about the second call in Both before the first. FirstOnly is Both with its first inline
     * alone.
     */
    private static final String PROGRAM = """
            using System.Runtime.CompilerServices;
            static class P {
                const MethodImplOptions Root = MethodImplOptions.NoInlining;
                static int Add(int a, int b) => a + b;
                static int Twice(int a) => Add(a, a);
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                static int Mix(int a, int mode) => mode == 0 ? a : (a * a * 31 + (a >> 3)) / 7 ^ (a * 12345 + 678) % 11;
                [MethodImpl(MethodImplOptions.NoInlining)]
                static int Kept(int a, int mode) => a + mode;
                [MethodImpl(Root)] static int Nested(int a) => Twice(a) ^ 5;
                [MethodImpl(Root)] static int Both(int a) { if (a > 9) return Mix(a, 0) + 1; return Mix(a, 1) + 2; }
                [MethodImpl(Root)] static int FirstOnly(int a) { if (a > 9) return Mix(a, 0) + 1; return Kept(a, 1) + 2; }
                [MethodImpl(Root)] static int Many(int a) => Add(Add(Add(Add(a, 1), a), 2), a);
                static void Main() { Nested(1); Both(1); FirstOnly(1); Many(1); }
            }
            static class Later {
                static int Half(int a) => a >> 1;
                static int Lost(int a) => Fragile.Less(a);
                static int After(int a) => Half(a) + 1;
            }
            """;

    /** Synthetic. It ends the first two processes that load it under a profiler. */
    private static final String FRAGILE = """
            using System;
            using System.IO;
            public static class Fragile {
                public static int Less(int a) => a - 1;
                [System.Runtime.CompilerServices.ModuleInitializer]
                internal static void Load() {
                    if (Environment.GetEnvironmentVariable("CORECLR_ENABLE_PROFILING") == null) return;
                    string deaths = typeof(Fragile).Assembly.Location + ".deaths";
                    File.AppendAllText(deaths, "+");
                    if (File.ReadAllText(deaths).Length <= 2) Environment.Exit(7);
                }
            }
            """;

    @TempDir
    Path folder;

    private Ended capture(Object assembly, String... options) {
        List<Object> words = new ArrayList<>(List.of("capture", "dotnet", "--dotnet", ROOT, "--marginal"));
        words.addAll(List.of("--assembly", assembly, "--out", folder.resolve("out")));
        words.addAll(List.of(options));
        return jitlake(words.toArray());
    }

    private void ingest() {
        jitlake("ingest", folder.resolve("out"), "--lake", folder.resolve("lake"), "--strict")
                .succeeded();
    }

    private List<String> rows(String sql) {
        return CaptureRig.rows(folder.resolve("lake"), sql);
    }

    private Map<String, Integer> sizesPrinted(Path app, String noInline) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(Path.of(ROOT, "dotnet").toString(), app.toString());
        builder.environment()
                .putAll(Map.of(
                        "DOTNET_TieredCompilation",
                        "0",
                        "DOTNET_JitDisasmSummary",
                        "1",
                        "DOTNET_JitNoInline",
                        noInline));
        Process process = builder.redirectErrorStream(true).start();
        String listing = process.inputReader().lines().collect(Collectors.joining("\n"));
        assertThat(process.waitFor()).as(listing).isZero();
        return Pattern.compile("compiled P:(\\w+).*code size=(\\d+)")
                .matcher(listing)
                .results()
                .collect(Collectors.toMap(line -> line.group(1), line -> Integer.valueOf(line.group(2))));
    }

    @Test
    void aProgramIsRefused() {
        Ended ended = jitlake("capture", "dotnet", "--marginal", "--out", folder, "--", "dotnet", "app.dll");
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("cannot measure a running program", "--assembly");
    }

    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "dotnet.root", matches = ".+", disabledReason = "needs -Ddotnet.root")
    void stepsLeadFromNoInlineToTheNaturalSizeAndACrashLosesOneRoot() throws IOException, InterruptedException {
        CaptureDotnetIT.compile(folder, "Fragile", FRAGILE, "-t:library");
        Path app = CaptureDotnetIT.program(folder, PROGRAM, "-r:Fragile.dll");
        Map<String, Integer> none = sizesPrinted(app, "1");
        Map<String, Integer> all = sizesPrinted(app, "0");

        Ended ended = capture(app, "--max-inlines=3").succeeded();
        assertThat(ended.err()).contains("ended with status 7 on root");
        assertThat(ended.out()).contains("1 lie beyond --max-inlines");
        ingest();

        assertThat(rows("""
                SELECT callee, code_bytes_before, code_bytes_before + size_delta_bytes, is_force_inline
                FROM measured_inlines WHERE root = 'P::Both' ORDER BY ordinal"""))
                .containsExactly(
                        "P::Mix," + none.get("Both") + "," + all.get("FirstOnly") + ",true",
                        "P::Mix," + all.get("FirstOnly") + "," + all.get("Both") + ",true");
        assertThat(rows("""
                SELECT min_by(code_bytes_before, ordinal), min_by(code_bytes_before, ordinal) + sum(size_delta_bytes),
                  string_agg(m.callee, ' ' ORDER BY ordinal), bool_or(is_force_inline)
                FROM measured_inlines m JOIN inlines USING (run_id, site_id, ordinal) WHERE root = 'P::Nested'""")).containsExactly(none.get("Nested") + "," + all.get("Nested") + ",P::Twice P::Add,false");
        assertThat(rows("SELECT whole_code_bytes FROM step_roots WHERE inlines_left_out = 1"))
                .containsExactly(all.get("Many").toString());
        // Mix has one division and one remainder, both behind its test of a constant.
        assertThat(rows("""
                SELECT features['constant_args'], features['folded_branches'], features['divisions']
                FROM measured_inlines WHERE root = 'P::Both' ORDER BY ordinal""")).containsExactly("1.0,1.0,0.0", "1.0,1.0,2.0");
        assertThat(rows("SELECT root, status FROM named_steps WHERE root IN ('Later::Lost', 'Later::After')"))
                .containsExactlyInAnyOrder("Later::Lost,failed", "Later::After,measured");
    }

    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "dotnet.root", matches = ".+", disabledReason = "needs -Ddotnet.root")
    void aSampleOfALibraryIsMeasuredAndResumes() throws IOException {
        // The limit keeps one large root from deciding the share of measured steps.
        String[] options = {"--roots=60", "--timings=2", "--max-inlines=20"};
        Ended first = capture("System.Private.Uri", options).succeeded();
        Ended again = capture("System.Private.Uri", options).succeeded();
        assertThat(again.out()).isEqualTo(first.out().replace("1 recorded, 0 already", "0 recorded, 1 already"));
        ingest();

        assertThat(rows("SELECT count(*) FROM compilations WHERE regime = 'forced'"))
                .containsExactly("60");
        assertThat(rows("SELECT count(*) > 25, avg(is_natural_size::INT) >= 0.9 FROM step_roots"))
                .containsExactly("true,true");
        assertThat(rows("SELECT count(*) > 200, avg((status = 'measured')::INT) >= 0.9 FROM inline_steps"))
                .containsExactly("true,true");
        assertThat(rows("""
                SELECT min(time_before_ns) > 0, count(time_delta_stderr_ns) = count(*), count(is_force_inline) = count(*)
                FROM inline_steps WHERE status = 'measured'""")).containsExactly("true,true,true");
        String manual = Files.readString(Shell.HOME.resolve("docs/lab.md"));
        assertThat(rows("SELECT DISTINCT unnest(map_keys(features)) FROM inline_steps"))
                .isNotEmpty()
                .allMatch(feature -> manual.contains("`" + feature + "`"), "is in the manual");
    }
}
