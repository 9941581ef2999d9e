package dev.jitlake.schemas;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of a RyuJIT inline data dump. It describes the compile's last inline, or the root at version 0. */
public final class InlineTrialRow implements Row {
    @Meaning("The limit sweep that the row belongs to: one target, by label or folder.")
    public @Nullable String series;

    @Meaning("The benchmark, in a derived research file.")
    public @Nullable String benchmark;

    @Meaning("Its part, in a derived research file.")
    public @Nullable String subBenchmark;

    @Meaning("The root's token as 8 hexadecimal digits.")
    public @Nullable String rootToken;

    @Meaning("`JitInlineLimit`. NULL if it was not set.")
    public @Nullable Integer inlineLimit;

    @Meaning("Number of inlines done in this compile.")
    public @Nullable Integer version;

    @Meaning("The compilation, where the run has one for this row.")
    public @Nullable Integer compileId;

    @Meaning("`inlines.ordinal` of the inline that the row describes, where the run has the compilation's tree.")
    public @Nullable Integer inlineOrdinal;

    @Meaning("The inline policy.")
    public @Nullable String policy;

    @Meaning("IL size of the root.")
    public @Nullable Integer rootIlBytes;

    @Meaning("Whether the root is marked for aggressive inlining.")
    public @Nullable Boolean rootIsForceInline;

    @Meaning("IL size of the last inlinee. NULL at version 0.")
    public @Nullable Integer ilBytes;

    @Meaning("Whether the last inlinee is marked for aggressive inlining. NULL at version 0.")
    public @Nullable Boolean isForceInline;

    @Meaning("Hot machine code size.")
    public @Nullable Integer hotBytes;

    @Meaning("Cold machine code size.")
    public @Nullable Integer coldBytes;

    @Meaning("JIT time after inlining had finished. Not comparable with `compilations.jit_time_ns`.")
    public @Nullable Long jitTimeNs;

    @Meaning("Measured change of hot plus cold size by this inline, where the file gives it.")
    public @Nullable Integer sizeDeltaBytes;

    @Meaning("Measured change of JIT time by this inline, where the file gives it.")
    public @Nullable Long timeDeltaNs;

    @Meaning("Every other numeric column, by its header.")
    public final Map<String, Double> features;

    public InlineTrialRow(Map<String, Double> features) {
        this.features = features;
    }
}
