package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.result.Result.Line;

/** How a drawing names a site, as in {@code @5}, {@code A::b} and {@code 40 B}. What is unknown is empty. */
public record Caption(String offset, String callee, String size) {
    static Caption of(Line site) {
        return of(
                site.has("call_offset") ? site.text("call_offset") : "",
                site,
                site.has("callee_bytes") ? site.text("callee_bytes") : "");
    }

    static Caption of(String offset, Line site, String bytes) {
        return new Caption(
                offset.isEmpty() ? "" : "@" + offset,
                site.has("callee") ? site.text("callee") : "(unnamed callee)",
                bytes.isEmpty() ? "" : bytes + " B");
    }

    String line() {
        return (offset.isEmpty() ? "" : offset + " ") + callee + (size.isEmpty() ? "" : " (" + size + ")");
    }
}
