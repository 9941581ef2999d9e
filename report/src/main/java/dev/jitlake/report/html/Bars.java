package dev.jitlake.report.html;

import dev.jitlake.jobs.output.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Labelled horizontal bars, in the order in which they were added. */
public final class Bars {
    /** Its flag follows its label, which leads to the fragment {@code link}. Either may be empty. */
    public record Bar(String label, String flag, String link, String amount, String aside, double size) {}

    private final List<Bar> bars = new ArrayList<>();
    private double full;

    /** Bars of which the largest fills the width. */
    public Bars() {}

    /** Bars of which one of size 1 fills the width. */
    public static Bars ofShares() {
        Bars bars = new Bars();
        bars.full = 1;
        return bars;
    }

    /**
     * Adds a bar, which is empty if its size is negative.
     *
     * @param amount the size in words
     * @param aside small print after the amount
     */
    public void add(String label, String amount, String aside, double size) {
        add(new Bar(label, "", "", amount, aside, size));
    }

    /** Adds a bar whose label leads to the element with the id {@code link}, unless that is empty. */
    public void addLinked(String label, String link, String amount, String aside, double size) {
        add(new Bar(label, "", link, amount, aside, size));
    }

    /** Adds a bar with the name of a flag after its label. */
    public void addFlagged(String label, String flag, String amount, String aside, double size) {
        add(new Bar(label, flag, "", amount, aside, size));
    }

    public void add(Bar bar) {
        full = bar.size > full ? bar.size : full;
        bars.add(bar);
    }

    public boolean isEmpty() {
        return bars.isEmpty();
    }

    public String html() {
        return Html.fill(
                "html/bars.html", Map.of("bars", bars.stream().map(this::values).toList()));
    }

    private Map<String, String> values(Bar bar) {
        return Map.of(
                "label",
                Html.label(bar.label),
                "flag",
                Html.label(bar.flag),
                "link",
                bar.link,
                "amount",
                bar.amount,
                "aside",
                bar.aside,
                "width",
                Text.decimals(bar.size > 0 ? 100 * bar.size / full : 0, 1));
    }
}
