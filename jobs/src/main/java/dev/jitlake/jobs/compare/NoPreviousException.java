package dev.jitlake.jobs.compare;

import dev.jitlake.schemas.UsageException;

/** A side asks for the previous value of a label that has only one so far, as on the first of many nights. */
public final class NoPreviousException extends UsageException {
    private static final long serialVersionUID = 1;

    NoPreviousException(String label, String only) {
        super("there is no " + label + "=previous yet: the runs have only " + label + "=" + only);
    }
}
