package dev.jitlake.jobs.story;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One decision in the lasting code of some method.
 *
 * @param inside the decisions in the body that it inlined
 */
record Call(
        Code code,
        Place place,
        @Nullable Long callee,
        Outcome outcome,
        @Nullable String reason,
        @Nullable String reasonClass,
        @Nullable Long count,
        boolean isGuarded,
        int depth,
        List<Call> inside) {

    enum Outcome {
        INLINED,
        INTRINSIC,
        REFUSED
    }

    /** A lasting compilation, as {@code lasting.sql} defines it. */
    record Code(long id, long root, Tier tier) {}

    boolean isIndirect() {
        return "not direct".equals(reasonClass);
    }

    long countOrNone() {
        return count == null ? 0 : count;
    }
}
