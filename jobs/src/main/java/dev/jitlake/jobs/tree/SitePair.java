package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.result.Result.Line;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call site with its decision on the base and on the head. At least one side has it. */
record SitePair(@Nullable Line base, @Nullable Line head, Change change, List<SitePair> children) {
    /** What became of a site, with its mark in a drawing. */
    enum Change {
        SAME("same", ' '),
        FLIPPED("flipped", '!'),
        REASON("reason", '~'),
        BASE_ONLY("base only", '-'),
        HEAD_ONLY("head only", '+');

        final String text;
        final char mark;

        Change(String text, char mark) {
            this.text = text;
            this.mark = mark;
        }

        static Change of(@Nullable Line base, @Nullable Line head) {
            if (base == null || head == null) {
                return base == null ? HEAD_ONLY : BASE_ONLY;
            } else if (!base.is("outcome", head.text("outcome"))) {
                return FLIPPED;
            }
            return Objects.equals(base.get("reason"), head.get("reason")) ? SAME : REASON;
        }
    }

    /** The head's decision, or else the base's. */
    Line either() {
        return Objects.requireNonNull(head == null ? base : head);
    }

    /** A column's value, as in {@code 6→40} where the sides differ. Empty if neither has one. */
    String both(String column) {
        String before = base != null && base.has(column) ? base.text(column) : "";
        String after = head != null && head.has(column) ? head.text(column) : "";
        return before.isEmpty() || after.isEmpty() || before.equals(after)
                ? (after.isEmpty() ? before : after)
                : before + "→" + after;
    }
}
