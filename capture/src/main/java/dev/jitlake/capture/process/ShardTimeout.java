package dev.jitlake.capture.process;

import java.time.Duration;

/** A child was ended by {@code --timeout}, so whatever it was doing just then is not to blame. */
public final class ShardTimeout extends ShardFailure {
    private static final long serialVersionUID = 1;

    ShardTimeout(Duration limit) {
        super("still running after " + limit.toSeconds() + " s (--timeout)");
    }
}
