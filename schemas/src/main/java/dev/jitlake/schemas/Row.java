package dev.jitlake.schemas;

/**
 * A row of a {@link Table}. Each public field is a column: its name in snake case, its type and its nullness are the
 * column's, and an enum is stored as its lower-case name. {@code run_id} is not a field; the writer adds it.
 *
 * <p>Rows have assignable fields, not record components, because several sources fill one row and because a new
 * column must not touch the readers that have nothing to put in it.
 */
public sealed interface Row
        permits FileRow,
                RunRow,
                MethodRow,
                CompilationRow,
                InlineRow,
                TailCallRow,
                ReceiverRow,
                EliminationRow,
                AllocationRow,
                DeoptRow,
                PhaseRow,
                SampleRow,
                FrameSampleRow,
                CodeCacheRow,
                CounterRow,
                InlineTrialRow,
                SourceLineRow,
                StepRootRow,
                InlineStepRow,
                BenchmarkRow,
                BenchmarkMetricRow,
                IterationRow,
                TombstoneRow {}
