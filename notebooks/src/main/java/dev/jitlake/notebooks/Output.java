package dev.jitlake.notebooks;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.report.html.Html;
import java.util.List;
import java.util.Map;

/**
 * What a cell shows.
 *
 * @param markup in which all text is already escaped
 * @param caption says how much of the data that is; may be empty
 */
record Output(String markup, String caption) {
    /** Fills a template beside this class. */
    static String fill(String template, Map<String, ?> values) {
        return Html.fill("../notebooks/" + template, values);
    }

    String html(String title, List<String> notes) {
        return Html.styled(fill(
                "output.html",
                Map.of(
                        "title",
                        Html.label(title),
                        "markup",
                        markup,
                        "caption",
                        caption,
                        "notes",
                        notes.stream().map(Text::visible).toList())));
    }
}
