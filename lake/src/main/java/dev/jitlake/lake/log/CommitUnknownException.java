package dev.jitlake.lake.log;

import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;

/** A commit failed in a way that may have left it live. Its files must not be deleted. */
public final class CommitUnknownException extends JitlakeException {
    private static final long serialVersionUID = 1;

    CommitUnknownException(String location, IOException cause) {
        super(
                location + ": cannot tell whether the commit was published: " + causeOf(cause)
                        + "; the lake is whole either way, so run the command again",
                cause);
    }
}
