package dev.jitlake.cli;

/** The exit statuses that schedulers and scripts rely on. */
final class ExitStatus {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;
    static final int FILES_REJECTED = 3;
    static final int GATE_FAILED = 4;

    private ExitStatus() {}
}
