package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A measured iteration of a benchmark case. */
public final class IterationRow implements Row {
    @Meaning("The case.")
    public final int caseId;

    @Meaning("The fork or launch, from 1.")
    public @Nullable Integer fork;

    @Meaning("Position within the fork, from 1.")
    public final int iteration;

    @Meaning("Operations in the iteration.")
    public @Nullable Long operations;

    @Meaning("Duration of the whole iteration.")
    public @Nullable Double elapsedNs;

    @Meaning("The measurement, in the case's `unit`.")
    public final double value;

    @Meaning("How many sampled calls of the iteration took `value`. NULL if the row stands for the whole iteration.")
    public @Nullable Long weight;

    @Meaning("Allocation per operation in this iteration, by JMH's gc profiler.")
    public @Nullable Double allocatedBytesPerOp;

    public IterationRow(int caseId, int iteration, double value) {
        this.caseId = caseId;
        this.iteration = iteration;
        this.value = value;
    }
}
