package dev.jitlake.schemas;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The step from a root's first K-1 inlines to its first K. */
public final class InlineStepRow implements Row {
    @Meaning("The natural compilation.")
    public int compileId;

    @Meaning("`inlines.ordinal` of the inline that the step adds.")
    public int ordinal;

    @Meaning("Its `inlines.site_id`.")
    public long siteId;

    @Meaning("Position among the root's steps, from 1.")
    public int step;

    @Meaning(
            "`measured`, or why not: `not_added` (the JIT did not make the inline), `not_alone` (other decisions changed with it), `unnameable` (the runtime cannot be told of the site), `unstable` (a repeated compile had another size) or `failed` (a compile or its process).")
    public final StepStatus status;

    @Meaning("Bytecode or IL length of the callee.")
    public @Nullable Integer calleeBytes;

    @Meaning("Whether the callee asks to be inlined. NULL if unknown.")
    public @Nullable Boolean isForceInline;

    @Meaning("The root's machine code before the step, in the measure of `step_roots.natural_code_bytes`.")
    public @Nullable Integer codeBytesBefore;

    @Meaning("Change of that size by the inline. NULL unless `status` is `measured`.")
    public @Nullable Integer sizeDeltaBytes;

    @Meaning(
            "The compiler thread's CPU time for the root before the step, with logging off: the mean over interleaved repeats. NULL unless `status` is `measured` and the step was timed.")
    public @Nullable Long timeBeforeNs;

    @Meaning("Change of that time by the inline, likewise.")
    public @Nullable Long timeDeltaNs;

    @Meaning("Standard error of that mean. NULL with fewer than two repeats.")
    public @Nullable Long timeDeltaStderrNs;

    @Meaning("The number of those repeats.")
    public @Nullable Integer timeRepeats;

    @Meaning(
            "What the trace and the bytecode tell of the site before the decision, by name: the steps file's, and `callee_bytes`, `root_bytes`, `tree_bytes_before`, `depth`, `call_count`, `caller_count` and `is_force_inline`. An unknown one is absent.")
    public final Map<String, Double> features;

    public InlineStepRow(StepStatus status, Map<String, Double> features) {
        this.status = status;
        this.features = features;
    }
}
