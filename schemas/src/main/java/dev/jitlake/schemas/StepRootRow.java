package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A compilation that {@code capture --marginal} repeated with one more inline each time. */
public final class StepRootRow implements Row {
    @Meaning("The natural compilation, whose tree the steps follow.")
    public int compileId;

    @Meaning(
            "Its machine code in the steps' measure: on HotSpot the instructions, without the padding in `code_bytes`.")
    public int naturalCodeBytes;

    @Meaning("The same when the capture asked for the whole tree. NULL if that compile failed.")
    public @Nullable Integer wholeCodeBytes;

    @Meaning("True if `whole_code_bytes` equals `natural_code_bytes`.")
    public boolean isNaturalSize;

    @Meaning("The tree's last inlines, which a limit on the steps left out.")
    public int inlinesLeftOut;
}
