package dev.jitlake.report.html;

import dev.jitlake.jobs.output.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;

/**
 * A static SVG chart with two linear axes; a chart on log axes passes logarithms. A style is a class of
 * {@code parts.css}: {@code bar}, {@code bar faint} or {@code predicted} for a shape, and {@code curve}, {@code fit} or
 * {@code limit} for a line.
 */
public final class Plot {
    private static final double LEFT = 52;
    private static final double RIGHT = 366;
    private static final double TOP = 14;
    private static final double BOTTOM = 222;
    private static final double LETTER_WIDTH = 7;
    private static final int LONGEST_NAME = 20;

    /** An axis with a tick at each multiple of {@code step}. */
    public record Axis(double low, double high, double step, DoubleFunction<String> label) {
        /** An axis with three to six ticks at round numbers; {@code high} must be above {@code low}. */
        public static Axis round(double low, double high, DoubleFunction<String> label) {
            double rough = (high - low) / 6;
            double decade = Math.pow(10, Math.floor(Math.log10(rough)));
            return new Axis(low, high, decade * (rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10), label);
        }

        /** An axis on which some names stand at 0, 1 and so on, with as many ticks as there is room for. */
        public static Axis ofNames(List<String> names) {
            List<String> texts = names.stream().map(Axis::shortened).toList();
            double width = LETTER_WIDTH
                    * (texts.stream().mapToInt(String::length).max().orElse(0) + 1);
            double last = Math.max(names.size() - 1, 1);
            // Half a name must fit beyond each end.
            double margin = last * width / 2 / (RIGHT - LEFT - width);
            double step = Math.ceil(2 * margin);
            return new Axis(-margin, last + margin, step, at -> at < texts.size() ? texts.get((int) at) : "");
        }

        /** Names in a row differ most at their ends. */
        private static String shortened(String name) {
            String text = Text.visible(name);
            return text.codePointCount(0, text.length()) <= LONGEST_NAME
                    ? text
                    : "…" + text.substring(text.offsetByCodePoints(text.length(), 1 - LONGEST_NAME));
        }

        /** How far along the axis a value lies, from 0 to 1. */
        public double share(double value) {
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

    private record Label(double left, double right, double baseline) {
        boolean touches(Label other) {
            return left < other.right + 4 && other.left < right + 4 && Math.abs(baseline - other.baseline) < 12;
        }
    }

    private final List<Label> labels = new ArrayList<>();
    private final Axis x;
    private final Axis y;
    private final List<Map<String, String>> grid = new ArrayList<>();
    private final List<Map<String, String>> boxes = new ArrayList<>();
    private final List<Map<String, String>> lines = new ArrayList<>();
    private final List<Map<String, String>> texts = new ArrayList<>();
    private final List<Map<String, String>> cells = new ArrayList<>();

    public Plot(Axis x, Axis y, String xTitle) {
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
    public void bar(String style, double from, double to, double height, String title) {
        double top = Math.min(down(height), BOTTOM - 1.5); // A rate of 0 must look different from no data.
        boxes.add(Map.of(
                "style", style,
                "x", pixels(across(from) + 0.5),
                "y", pixels(top),
                "width", pixels(Math.max(1, across(to) - across(from) - 1)),
                "height", pixels(BOTTOM - top),
                "title", Html.label(title)));
    }

    /** A small square at a point, whose tooltip is {@code title}. */
    public void point(String style, double atX, double atY, String title) {
        boxes.add(square(style, atX, atY, 7, title));
    }

    /** A disc at a point, whose tooltip is {@code title}. */
    public void dot(String style, double atX, double atY, double diameter, String title) {
        Map<String, String> dot = new HashMap<>(square(style, atX, atY, diameter, title));
        dot.put("radius", pixels(diameter / 2));
        boxes.add(dot);
    }

    /** A ring around a point, which leads to the element with the id {@code link}. */
    public void ring(double atX, double atY, String title, String link) {
        Map<String, String> ring = new HashMap<>(square("ring", atX, atY, 10, title));
        ring.putAll(Map.of("radius", "5", "link", link));
        boxes.add(ring);
    }

    /** A cell of a grid, {@code size} wide and high in the axes' units, whose tooltip is {@code title}. */
    public void cell(double opacity, double atX, double atY, double size, String title) {
        String width = pixels(across(size) - across(0));
        String path = "M" + pixels(across(atX - size / 2)) + " " + pixels(down(atY + size / 2)) + "h" + width + "v"
                + pixels(down(0) - down(size)) + "h-" + width + "z";
        cells.add(Map.of("opacity", Text.decimals(opacity, 2), "path", path, "title", Html.label(title)));
    }

    public void line(String style, double x1, double y1, double x2, double y2) {
        lines.add(segment(style, x1, y1, x2, y2));
    }

    /** A few words to the left or right of a point. They are left out if neither side has room. */
    public void label(double atX, double atY, String label) {
        String text = Html.label(label);
        double width = LETTER_WIDTH * text.length();
        double baseline = down(atY) - 3;
        for (double left : new double[] {across(atX) - 7 - width, across(atX) + 7}) {
            Label place = new Label(left, left + width, baseline);
            if (place.left >= LEFT && place.right <= RIGHT && labels.stream().noneMatch(place::touches)) {
                labels.add(place);
                text("tick", left, baseline, text);
                return;
            }
        }
    }

    /** A vertical line with a label above the chart. */
    public void marker(double at, String label) {
        line("limit", at, y.low(), at, y.high());
        text("mark middle", across(at), TOP - 4, label);
    }

    public String svg(String description) {
        return Html.fill(
                "html/plot.svg",
                Map.of(
                        "description", description,
                        "grid", grid,
                        "boxes", boxes,
                        "cells", cells,
                        "lines", lines,
                        "texts", texts));
    }

    private Map<String, String> square(String style, double atX, double atY, double side, String title) {
        return Map.of(
                "style", style,
                "x", pixels(across(atX) - side / 2),
                "y", pixels(down(atY) - side / 2),
                "width", pixels(side),
                "height", pixels(side),
                "title", Html.label(title));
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
