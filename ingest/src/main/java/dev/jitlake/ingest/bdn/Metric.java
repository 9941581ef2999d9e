package dev.jitlake.ingest.bdn;

import java.util.List;

/** The figures that an export may have of a case. Times are in nanoseconds per operation. */
enum Metric {
    MEAN(Numbers.Kind.TIME, "Mean"),
    ERROR(Numbers.Kind.TIME, "Error"),
    STDDEV(Numbers.Kind.TIME, "StdDev"),
    MEDIAN(Numbers.Kind.TIME, "Median"),
    MVALUE(Numbers.Kind.PLAIN, "MValue"),
    ITERATIONS(Numbers.Kind.COUNT, "Iterations"),
    ALLOCATED(Numbers.Kind.SIZE, "Allocated", "Allocated Memory/Op"),
    CODE_SIZE(Numbers.Kind.SIZE, "Code Size"),
    METHODS_JITTED(Numbers.Kind.COUNT, "Methods JITted"),
    METHODS_TIERED(Numbers.Kind.COUNT, "Methods Tiered"),
    JIT_ALLOCATED(Numbers.Kind.SIZE, "JIT allocated memory");

    final Numbers.Kind kind;

    /** Of its column in a summary table, through the versions. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    final List<String> headings;

    Metric(Numbers.Kind kind, String... headings) {
        this.kind = kind;
        this.headings = List.of(headings);
    }
}
