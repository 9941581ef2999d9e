package dev.jitlake.ingest.hotspot.text;

/** A compile that may still get lines. */
final class OpenTree {
    final PrintedCompile compile;
    final InlinePath branch;

    /** Set while the line that shows its installation is yet to come. */
    boolean awaitsInstall;

    /** Set if it is one of several under way, so that a lack of lines proves nothing. */
    boolean needsConfirmation;

    OpenTree(PrintedCompile compile) {
        this.compile = compile;
        this.branch = new InlinePath(compile.method());
    }

    boolean isEmpty() {
        return compile.decisions.isEmpty();
    }
}
