package dev.jitlake.spark;

import dev.jitlake.schemas.JitlakeException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds the words for a user in what Spark throws. Scala declares no checked exceptions, so that can be anything. */
final class SparkFailure {
    private SparkFailure() {}

    /** Our own failure, if a task threw one, or else the first line of Spark's and that of its first cause. */
    static JitlakeException of(String what, Throwable failure) {
        JitlakeException ours = ExceptionUtils.throwableOfType(failure, JitlakeException.class);
        if (ours != null) {
            return ours;
        }
        String message = firstLine(failure);
        String cause = firstLine(ExceptionUtils.getRootCause(failure));
        return new JitlakeException(
                what + ": " + message + (message.contains(cause) ? "" : " (" + cause + ")"), failure);
    }

    private static String firstLine(Throwable failure) {
        String message = failure.getMessage();
        return message == null
                ? failure.toString()
                : message.strip().lines().findFirst().orElse("");
    }
}
