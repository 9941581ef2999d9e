package dev.jitlake.schemas;

/** The line of a site: a call, a trap, a sampled frame, or a removed allocation or lock. */
public final class SourceLineRow implements Row {
    @Meaning("The method that holds the site. Its `source_file` is in `methods`.")
    @Encoded(Encoded.As.PLAIN)
    public final long methodId;

    @Meaning("Bytecode offset of the site in that method.")
    public final int callOffset;

    @Meaning("Line in the source file. A site whose line is unknown has no row.")
    @Encoded(Encoded.As.DELTAS)
    public final int line;

    public SourceLineRow(long methodId, int callOffset, int line) {
        this.methodId = methodId;
        this.callOffset = callOffset;
        this.line = line;
    }
}
