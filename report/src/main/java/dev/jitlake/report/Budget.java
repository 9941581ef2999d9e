package dev.jitlake.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Keeps the overview under 5 MB. Whatever grows with the lake, or holds a text from it, is a part on a shelf. Parts are
 * kept whole or left out and the shelves share the room evenly. The methods' pages have a room of their own.
 */
final class Budget {
    /** The 100 kB up to the limit are for the page's fixed words, style and script. */
    private static final long SHELVES = 4_900_000;

    /** The parts of one kind in one place. A template prints it after {@link #fit}. */
    static final class Shelf {
        private final String noun;
        private final List<Part> parts = new ArrayList<>();

        private Shelf(String noun) {
            this.noun = noun;
        }

        @Override
        public String toString() {
            List<String> kept = parts.stream()
                    .filter(part -> part.isKept)
                    .map(part -> part.html)
                    .toList();
            int missing = parts.size() - kept.size();
            return Html.fill(
                    "shelf.html",
                    Map.of(
                            "parts",
                            kept,
                            "leftOut",
                            missing == 0 ? "" : Text.count(missing) + " of " + Text.count(parts.size(), noun)));
        }
    }

    private static final class Part {
        final String html;
        final long shelfBytes;
        boolean isKept;

        /** {@code shelfBytes} is the size of its shelf up to its end. */
        Part(String html, long shelfBytes) {
            this.html = html;
            this.shelfBytes = shelfBytes;
        }
    }

    private final List<Part> parts = new ArrayList<>();

    /** Offers some markup, the most important first. */
    Shelf shelf(String noun, List<String> markup) {
        Shelf shelf = new Shelf(noun);
        long bytes = 0;
        for (String html : markup) {
            bytes += bytes(html);
            shelf.parts.add(new Part(html, bytes));
        }
        parts.addAll(shelf.parts);
        return shelf;
    }

    /** Offers some texts, each as a paragraph of a class. */
    Shelf texts(String noun, String style, List<String> texts) {
        return shelf(
                noun,
                texts.stream()
                        .map(text -> Html.fill("text.html", Map.of("style", style, "text", Text.visible(text))))
                        .toList());
    }

    /** Chooses the parts. */
    void fit() {
        parts.sort(Comparator.comparingLong(part -> part.shelfBytes));
        long spent = 0;
        for (Part part : parts) {
            part.isKept = spent + bytes(part.html) <= SHELVES;
            spent += part.isKept ? bytes(part.html) : 0;
        }
    }

    static long bytes(String html) {
        return html.getBytes(UTF_8).length;
    }
}
