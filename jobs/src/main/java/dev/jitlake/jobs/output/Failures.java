package dev.jitlake.jobs.output;

import dev.jitlake.schemas.JitlakeException;

/** A failure in words, for a terminal or a night's summary. */
public final class Failures {
    private Failures() {}

    /** Whether a user can act on the message, and so needs no stack trace. */
    public static boolean isForeseen(Throwable failure) {
        return failure instanceof JitlakeException || failure instanceof OutOfMemoryError;
    }

    public static String describe(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return "out of memory; choose fewer runs with --where, or raise the heap with JITLAKE_JAVA_OPTS=-Xmx4g";
        }
        return isForeseen(failure) ? String.valueOf(failure.getMessage()) : "unexpected failure: " + failure;
    }
}
