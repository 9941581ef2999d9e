package dev.jitlake.lab.tune.survey;

import dev.jitlake.jobs.result.Result.Line;
import org.jspecify.annotations.Nullable;

/**
 * A call that the winner's flags changed, from one recording of each side.
 *
 * @param defaultInlines how often the code that the default ended with had it inlined
 * @param reason why the side that inlined it less often refused it
 */
public record Site(
        String compiler,
        String callee,
        String caller,
        @Nullable Long callOffset,
        @Nullable Long calleeBytes,
        long defaultInlines,
        long winnerInlines,
        String reason) {
    static Site of(Line row) {
        return new Site(
                row.text("compiler"),
                row.text("callee"),
                row.text("caller"),
                row.has("call_offset") ? row.integer("call_offset") : null,
                row.has("callee_bytes") ? row.integer("callee_bytes") : null,
                row.integer("default_inlines"),
                row.integer("winner_inlines"),
                row.text("reason"));
    }
}
