package dev.jitlake.lab.tune.program;

/** The program failed, or gave nothing to measure. The message holds nothing of its command or output, and may be stored. */
public final class RunFailure extends Exception {
    private static final long serialVersionUID = 1;

    public RunFailure(String message) {
        super(message);
    }
}
