package dev.jitlake.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Keeps the page under 5 MB. Whatever grows with the lake, or holds a text from it, is a part on a shelf. Parts are
 * kept whole or left out, the shelves share the room evenly, and the trees get what remains.
 */
final class Budget {
    /** The 100 kB up to the limit are for the page's fixed words, style and script. */
    private static final long ALL = 4_900_000;

    private static final long SHELVES = 3_300_000;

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
    private long spent;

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

    /**
     * Chooses the parts.
     *
     * @param entailed the bytes that a part would add elsewhere on the page
     * @param onKept is told of each part that is kept
     */
    void fit(ToLongFunction<String> entailed, Consumer<String> onKept) {
        parts.sort(Comparator.comparingLong(part -> part.shelfBytes));
        for (Part part : parts) {
            part.isKept = spend(bytes(part.html) + entailed.applyAsLong(part.html), SHELVES);
            if (part.isKept) {
                onKept.accept(part.html);
            }
        }
    }

    /** Takes some of what the shelves have left, if there is that much. */
    boolean spend(long bytes) {
        return spend(bytes, ALL);
    }

    private boolean spend(long bytes, long limit) {
        boolean fits = spent + bytes <= limit;
        spent += fits ? bytes : 0;
        return fits;
    }

    static long bytes(String html) {
        return html.getBytes(UTF_8).length;
    }
}
