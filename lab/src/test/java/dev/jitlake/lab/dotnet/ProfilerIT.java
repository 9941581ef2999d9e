package dev.jitlake.lab.dotnet;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.schemas.UsageException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProfilerIT {
    @Test
    void aProfilerOfTheUsersIsNotReplaced() {
        assertThatThrownBy(() -> new Profiler(Map.of("CORECLR_ENABLE_PROFILING", "1"), "--marginal"))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("CORECLR_ENABLE_PROFILING turns on a profiler of yours", "unset");
    }

    @Test
    void withoutACompilerTheErrorSaysWhatToInstall() {
        assertThatThrownBy(() ->
                        new Profiler(Map.of("CC", "no-such-compiler", "CORECLR_ENABLE_PROFILING", "0"), "--marginal"))
                .hasMessageContainingAll("needs a C compiler", "no-such-compiler was not found", "gcc or clang");
        assertThatThrownBy(() -> new Profiler(Map.of("CC", "false"), "--marginal"))
                .hasMessageContaining("false built none");
    }
}
