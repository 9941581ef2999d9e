package dev.jitlake.cli.common;

/** The exit statuses that schedulers and scripts rely on. */
public final class ExitStatus {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int WRONG_USAGE = 2;
    public static final int FILES_REJECTED = 3;
    public static final int GATE_FAILED = 4;

    private ExitStatus() {}
}
