package dev.jitlake.schemas;

/** Whether the step that adds one inline to a root measures that inline, or why not. */
public enum StepStatus {
    MEASURED,
    /** The JIT did not make the inline. */
    NOT_ADDED,
    /** Other decisions changed with it. */
    NOT_ALONE,
    /** The runtime has no way to be told of the site. */
    UNNAMEABLE,
    /** The compile before or after it had another size when it was repeated. */
    UNSTABLE,
    /** The compile before or after it failed, or its process died. */
    FAILED
}
