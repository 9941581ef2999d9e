package dev.jitlake.jobs.report;

import dev.jitlake.jobs.output.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A ranking of methods as bars. The first must be the largest, and fills the width. */
final class Bars {
    static final int SHOWN = 7;

    private final List<Map<String, String>> bars = new ArrayList<>();
    private double largest;

    /** A method's name without its package or namespace, which the tables have. */
    static String shortName(@Nullable Object method) {
        return Text.visible(Objects.toString(method, "an unnamed method").replaceFirst("^[^:\\[<]*\\.", ""));
    }

    void add(@Nullable Object method, String figure, String aside, double size) {
        largest = Math.max(largest, size);
        bars.add(Map.of(
                "label",
                shortName(method),
                "flag",
                "",
                "share",
                figure,
                "n",
                aside,
                "width",
                Text.decimals(100 * size / largest, 1)));
    }

    String html() {
        return Templates.fill("bars.html", Map.of("bars", bars));
    }
}
