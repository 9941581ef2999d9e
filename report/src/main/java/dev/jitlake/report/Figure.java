package dev.jitlake.report;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.report.html.Html;
import java.util.List;
import java.util.Map;

/**
 * A chart with the words around it.
 *
 * @param markup the chart, in which all text is already escaped
 * @param command what prints its numbers, from {@link Facts#command}; several stand on a line each
 */
record Figure(String title, String subtitle, String markup, String caption, String command) {
    /** The length of a ranking. */
    static final int BARS = 7;

    /** The first of some figures, with a note if there are more. */
    static List<Figure> first(int most, List<Figure> figures, String job, List<Note> notes) {
        if (figures.size() > most) {
            notes.add(Note.of(
                            "more-charts",
                            "The first " + most + " of " + figures.size() + " charts of " + job
                                    + " are drawn; the job prints the numbers of all.")
                    .with("job", job)
                    .with("charts", figures.size()));
        }
        return figures.stream().limit(most).toList();
    }

    String html() {
        return Html.fill(
                "figure.html",
                Map.of(
                        "title", Html.label(title),
                        "subtitle", Html.label(subtitle),
                        "markup", markup,
                        "caption", caption,
                        "command", command));
    }
}
