package dev.jitlake.jobs.cost;

/** The inputs of a model, in the order in which {@link Costed} has them. */
enum Term {
    INTERCEPT("intercept", "intercept"),
    ROOT("ln(bytecode_bytes)", "bytecode_bytes"),
    INLINED("ln(bytecode_bytes + inlined_bytes)", "inlined_bytes"),
    INLINES("ln(1 + inline_count)", "inline_count"),
    REFUSALS("ln(1 + refusal_count)", "refusal_count"),
    INTRINSICS("ln(1 + intrinsic_count)", "intrinsic_count"),
    OSR("is_osr", "is_osr"),

    /** A constructor is mostly stores, each with the collector's barrier. It is 0 in the forms that are not logarithmic. */
    CONSTRUCTOR("is_constructor", "is_constructor");

    static final int COUNT = values().length;

    final String logName;
    final String linearName;

    Term(String logName, String linearName) {
        this.logName = logName;
        this.linearName = linearName;
    }
}
