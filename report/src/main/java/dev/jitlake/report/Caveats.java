package dev.jitlake.report;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.report.html.Html;
import java.util.List;
import java.util.Map;

/** The notes that qualify some figures, to stand beside them: as they are if short, and else folded under their count. */
final class Caveats {
    private static final int SHORT = 160;

    private Caveats() {}

    /** {@code about} ends the fold's title, as in "3 notes on this table". */
    static String html(List<String> notes, String about) {
        List<String> texts = notes.stream()
                .filter(note -> !note.isEmpty())
                .distinct()
                .map(Text::visible)
                .toList();
        boolean isLong = texts.stream().mapToInt(String::length).sum() > SHORT;
        return Html.fill(
                "caveats.html",
                Map.of("texts", texts, "title", isLong ? Text.count(texts.size(), "note") + " on " + about : ""));
    }
}
