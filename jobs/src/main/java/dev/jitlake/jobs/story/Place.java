package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Result.Line;
import org.jspecify.annotations.Nullable;

/** A bytecode of a method, whichever compilation holds it. */
record Place(long method, @Nullable Long offset) {
    static Place of(Line line) {
        return new Place(line.integer("method_id"), Queries.integer(line, "call_offset"));
    }
}
