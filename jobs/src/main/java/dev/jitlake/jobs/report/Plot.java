package dev.jitlake.jobs.report;

import dev.jitlake.jobs.output.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;

/** A static SVG chart with two linear axes; a chart on log axes passes logarithms. Colours come from the page's style. */
final class Plot {
    private static final double LEFT = 52;
    private static final double RIGHT = 366;
    private static final double TOP = 14;
    private static final double BOTTOM = 222;

    /** An axis with a tick at each multiple of {@code step}. */
    record Axis(double low, double high, double step, DoubleFunction<String> label) {
        double share(double value) {
            return (value - low) / (high - low);
        }

        List<Double> ticks() {
            List<Double> ticks = new ArrayList<>();
            for (long i = (long) Math.ceil(low / step); i * step <= high; i++) {
                ticks.add(i * step);
            }
            return ticks;
        }
    }

    private final Axis x;
    private final Axis y;
    private final List<Map<String, String>> grid = new ArrayList<>();
    private final List<Map<String, String>> boxes = new ArrayList<>();
    private final List<Map<String, String>> lines = new ArrayList<>();
    private final List<Map<String, String>> texts = new ArrayList<>();
    private final List<Map<String, String>> shades = new ArrayList<>();

    Plot(Axis x, Axis y, String xTitle) {
        this.x = x;
        this.y = y;
        for (double tick : x.ticks()) {
            grid.add(segment("grid", tick, y.low(), tick, y.high()));
            text("tick middle", across(tick), BOTTOM + 15, x.label().apply(tick));
        }
        for (double tick : y.ticks()) {
            grid.add(segment("grid", x.low(), tick, x.high(), tick));
            text("tick end", LEFT - 6, down(tick) + 4, y.label().apply(tick));
        }
        text("tick middle", (LEFT + RIGHT) / 2, BOTTOM + 32, xTitle);
    }

    /** A bar from the foot of the chart, whose tooltip is {@code title}. */
    void bar(String style, double from, double to, double height, String title) {
        double top = Math.min(down(height), BOTTOM - 1.5); // A rate of 0 must look different from no data.
        boxes.add(Map.of(
                "style", style,
                "x", pixels(across(from) + 0.5),
                "y", pixels(top),
                "width", pixels(Math.max(1, across(to) - across(from) - 1)),
                "height", pixels(BOTTOM - top),
                "title", title));
    }

    /** A small square at a point, whose tooltip is {@code title}. */
    void point(String style, double atX, double atY, String title) {
        boxes.add(Map.of(
                "style",
                style,
                "x",
                pixels(across(atX) - 3.5),
                "y",
                pixels(down(atY) - 3.5),
                "width",
                "7",
                "height",
                "7",
                "title",
                title));
    }

    /** Square cells of one shade, as one path: an element for each would make the page several times as large. */
    void cells(double opacity, List<double[]> centres, double size) {
        String width = pixels(across(size) - across(0));
        String outline = "h" + width + "v" + pixels(down(0) - down(size)) + "h-" + width + "z";
        StringBuilder path = new StringBuilder();
        for (double[] centre : centres) {
            path.append('M')
                    .append(pixels(across(centre[0] - size / 2)))
                    .append(' ')
                    .append(pixels(down(centre[1] + size / 2)))
                    .append(outline);
        }
        shades.add(Map.of("opacity", Text.decimals(opacity, 2), "path", path.toString()));
    }

    void line(String style, double x1, double y1, double x2, double y2) {
        lines.add(segment(style, x1, y1, x2, y2));
    }

    /** A vertical line with a label above the chart. */
    void marker(double at, String label) {
        line("limit", at, y.low(), at, y.high());
        text("mark middle", across(at), TOP - 4, label);
    }

    String svg(String description) {
        return Templates.fill(
                "plot.svg",
                Map.of(
                        "description", description,
                        "grid", grid,
                        "boxes", boxes,
                        "shades", shades,
                        "lines", lines,
                        "texts", texts));
    }

    private void text(String style, double across, double down, String text) {
        texts.add(Map.of("style", style, "x", pixels(across), "y", pixels(down), "text", text));
    }

    private Map<String, String> segment(String style, double x1, double y1, double x2, double y2) {
        return Map.of(
                "style", style,
                "x1", pixels(across(x1)),
                "y1", pixels(down(y1)),
                "x2", pixels(across(x2)),
                "y2", pixels(down(y2)));
    }

    private double across(double value) {
        return LEFT + x.share(value) * (RIGHT - LEFT);
    }

    private double down(double value) {
        return BOTTOM - y.share(value) * (BOTTOM - TOP);
    }

    private static String pixels(double value) {
        return Double.toString(Math.round(value * 10) / 10.0);
    }
}
