package dev.jitlake.lake.log;

import dev.jitlake.schemas.JitlakeException;

/** A later version of jitlake wrote something that this one would misread. */
public final class NewerLakeException extends JitlakeException {
    private static final long serialVersionUID = 1;

    NewerLakeException(String location, String what) {
        super(location + ": the lake " + what + "; use a newer jitlake");
    }
}
