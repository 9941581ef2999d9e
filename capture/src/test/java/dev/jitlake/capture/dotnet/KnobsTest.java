package dev.jitlake.capture.dotnet;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is decided before a runtime starts, on synthetic installations. */
class KnobsTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "JitExtDefaultPolicyMaxIL, 32, 20",
        "JitExtDefaultPolicyMaxIL, 010, a",
        "JitExtDefaultPolicyMaxIL, 0x1F, 1f",
        "JitInlineLimit, -1, ffffffff",
        "TieredPGO, False, 0",
        "GCHeapHardLimit, 8589934592, 200000000",
        "PreferredVectorBitWidth, 256, 256",
        "JitDisasm, Add, Add",
        "JitTimeLogCsv, 10.csv, 10.csv"
    })
    void numbersBecomeHexadecimalAndTextsStay(String name, String typed, String read) {
        assertThat(Knobs.valueOf(new Flag(name, typed))).isEqualTo(read);
    }

    @ParameterizedTest
    @CsvSource({
        "JitInlineBudget=1f, in decimal",
        "JitInlineBudget=2.5, whole number",
        "JitInlineBudget=4294967296, range",
        "DOTNET_TieredPGO=0, write the knob as TieredPGO",
        "EventPipeConfig=x, set by the capture"
    })
    void aFlagThatWouldBeMisreadIsRefused(String flag, String message) {
        assertThatThrownBy(() -> Knobs.check(Sweep.parse(List.of(flag), List.of())))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aKnobIsKnownOnlyAsAWholeStringOfALibrary() throws IOException {
        Framework framework = new Framework(root, "9.0.4");
        Files.write(framework.jit(), "\0JitInlineBudget\0limited by JitInlineLimit\0".getBytes(UTF_8));
        Files.write(framework.vm(), "\0TieredPGO\0JitPrintInlinedMethods\0".getBytes(UTF_16LE));
        List<String> flags = List.of("TieredPGO=0", "InlineBudget=1", "JitInlineLimit=1", "JitPrintInlinedMethods=1");
        List<String> warnings = new ArrayList<>();

        Knobs.warnOfIgnored(Sweep.parse(flags, List.of("JitInlineBudget=1,2", "Nope=1,2")), framework, warnings::add);

        assertThat(warnings)
                .map(warning -> warning.replaceFirst("^.NET 9.0.4 ignores (\\w+).*", "$1"))
                .containsExactly("InlineBudget", "JitInlineLimit", "JitPrintInlinedMethods", "Nope");
        assertThat(warnings.get(0)).endsWith("did you mean JitInlineBudget?");
    }

    @Test
    void aProgramGetsTheRuntimeThatItAsksForAndTheDriverTheNewest() throws IOException {
        Files.createFile(root.resolve(Installation.LAUNCHER));
        for (String version : List.of("6.0.9", "6.0.36", "9.0.4", "10.0.0-rc.2", "10.0.0")) {
            Files.createDirectories(root.resolve("shared/Microsoft.NETCore.App").resolve(version));
        }
        Files.writeString(root.resolve("App.runtimeconfig.json"), "{\"framework\": {\"version\": \"6.0.0\"}}");
        var dotnet = Installation.find(null, Map.of("PATH", root.toString()));
        Application application =
                Application.of(List.of("dotnet", root.resolve("App.dll").toString()));

        assertThat(application.name()).isEqualTo("App");
        assertThat(application.framework(dotnet).version()).isEqualTo("6.0.36");
        assertThat(dotnet.orElseThrow().newestFramework().version()).isEqualTo("10.0.0");
        assertThatThrownBy(dotnet.orElseThrow()::csharpCompiler).hasMessageContaining("no .NET SDK");
    }

    @Test
    void withoutDotnetTheErrorIsOneLine() {
        var none = Installation.find(null, Map.of("PATH", root.toString(), "DOTNET_ROOT", root.toString()));
        Sweep sweep = Sweep.parse(List.of(), List.of());

        assertThatThrownBy(() -> new AssemblyCompile(
                        none,
                        List.of("A"),
                        sweep,
                        (trace, table) -> Optional.empty(),
                        AssemblyCompile.Variant.NONE,
                        warning -> {}))
                .isInstanceOf(JitlakeException.class)
                .hasMessageMatching("found no \\.NET: .*--dotnet");
    }
}
