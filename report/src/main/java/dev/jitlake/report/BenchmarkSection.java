package dev.jitlake.report;

import java.util.List;
import java.util.Optional;

/** The benchmark results, with or without traces of their processes. */
final class BenchmarkSection {
    private BenchmarkSection() {}

    static Optional<Section> of(Facts facts) {
        return facts.holdings().integer("cases") == 0
                ? Optional.empty()
                : Optional.of(new Section(
                        "benchmarks",
                        "Benchmarks",
                        "Benchmark results",
                        "Each case of each result set, with the reasons to doubt it. The job benchmark-diff compares"
                                + " two sets.",
                        List.of(),
                        List.of(),
                        List.of(JobTable.of(facts, "benchmarks")),
                        List.of()));
    }
}
