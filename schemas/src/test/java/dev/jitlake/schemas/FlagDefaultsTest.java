package dev.jitlake.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagDefaultsTest {
    @ParameterizedTest
    @CsvSource({
        "-XX:+TieredCompilation, TieredCompilation, true",
        "-XX:-TieredCompilation, TieredCompilation, false",
        "-XX:TieredStopAtLevel=3, TieredStopAtLevel, 3",
        "-XX:CompilationMode=quick-only, CompilationMode, quick-only",
        "-XX:CompilationMode=high-only, CompilationMode, high-only"
    })
    void theTableAgreesWithThisVm(String option, String set, String value) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process vm = new ProcessBuilder(
                        java, option, "-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintFlagsFinal", "-version")
                .redirectErrorStream(true)
                .start();
        int jdk = Runtime.version().feature();
        Map<String, String> flags = Map.of(set, value);

        assertThat(new String(vm.getInputStream().readAllBytes(), UTF_8)
                        .lines()
                        .map(line -> line.strip().split(" +"))
                        .filter(words -> words.length > 3 && !words[1].equals(set))
                        .filter(words -> FlagDefaults.of(words[1], jdk, flags) != null))
                .hasSizeGreaterThan(30)
                .allMatch(words -> FlagDefaults.isDefault(words[1], words[3], jdk, flags));
    }

    @Test
    void aDefaultThatChangedBetweenUpdatesIsUnknown() {
        assertThat(FlagDefaults.of("MaxInlineLevel", 8, Map.of())).isEqualTo("9");
        assertThat(FlagDefaults.of("MaxInlineLevel", 11, Map.of())).isNull();
        assertThat(FlagDefaults.isDefault("MaxInlineLevel", "15", 11, Map.of())).isFalse();
        assertThat(FlagDefaults.isDefault("MaxInlineSize", "70", 17, Map.of())).isFalse();
    }
}
