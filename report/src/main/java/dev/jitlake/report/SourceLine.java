package dev.jitlake.report;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;

/** Where the site of a job's row is, as exactly as the trace tells. */
final class SourceLine {
    private SourceLine() {}

    /** As in "Shop::price (Shop.java:44)", "Shop::price (line 44)" or "Shop::price @1". */
    static String of(Line row, String methodColumn) {
        String method = Mention.brief(row.get(methodColumn));
        if (row.find("line") == null) {
            return method + (row.find("call_offset") == null ? "" : " @" + row.text("call_offset"));
        }
        String file = row.find("source_file") instanceof String name ? Text.visible(name) + ":" : "line ";
        return method + " (" + file + row.text("line") + ")";
    }
}
