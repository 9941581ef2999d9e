package dev.jitlake.jobs.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryLimitTest {
    @ParameterizedTest
    @CsvSource({
        "2, 600000, 24, 700MB, 2000MB",
        "8, 600000, 24, 2000MB, 2000MB",
        "2, 12000000, 24, 3000MB, 6000MB",
        "2, 120000000, 24, 8000MB, 8000MB",
        "8, 120000000, 5, 2000MB, 2000MB"
    })
    void growsWithALargeLakeUpToAThirdOfTheMachine(
            int threads, long compilations, long gigabytes, String usual, String highest) {
        assertThat(MemoryLimit.of(threads, compilations, () -> gigabytes * 1_000_000_000))
                .isEqualTo(new MemoryLimit(usual, highest));
    }
}
