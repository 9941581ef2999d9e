package dev.jitlake.jobs.output;

import dev.jitlake.jobs.result.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Columns padded to one width, numbers to the right: the table for a terminal, and Markdown. */
final class AlignedFormat {
    /** Widths come from this many rows; the rest are written as they come. */
    private static final int MEASURED_ROWS = 2000;

    /** One huge cell must not pad every other row to its length. */
    private static final int MAX_PADDED_WIDTH = 160;

    private static final String GAP = "  ";

    private final Writer out;
    private final boolean isMarkdown;
    private final UnaryOperator<String> escape;
    private final List<Function<@Nullable Object, String>> cellsByColumn;
    private final int[] widths;
    private final boolean[] isNumeric;

    private AlignedFormat(Writer out, boolean isMarkdown, List<String> columns, Units units) {
        this.out = out;
        this.isMarkdown = isMarkdown;
        this.escape = isMarkdown ? Text::markdown : text -> text;
        this.cellsByColumn = columns.stream().map(units::cellsOf).toList();
        this.widths = new int[columns.size()];
        this.isNumeric = new boolean[columns.size()];
    }

    static long table(Rows rows, Writer out, Layout layout) throws IOException {
        return new AlignedFormat(out, false, rows.columns(), layout.units()).write(rows, layout.width());
    }

    static long markdown(Rows rows, Writer out, Layout layout) throws IOException {
        return new AlignedFormat(out, true, rows.columns(), layout.units()).write(rows, Integer.MAX_VALUE);
    }

    private long write(Rows rows, int lineWidth) throws IOException {
        if (widths.length == 0) {
            return 0;
        }
        List<String> heading = measure(rows.columns());
        List<List<String>> first = new ArrayList<>();
        List<@Nullable Object> row = rows.next();
        for (; row != null && first.size() < MEASURED_ROWS; row = rows.next()) {
            first.add(measure(row));
        }
        if (row == null && endOfBlock(0, lineWidth) < widths.length) {
            writeBlocks(heading, first, lineWidth);
            return first.size();
        }
        writeLine(heading);
        writeLine(rule());
        for (List<String> cells : first) {
            writeLine(cells);
        }
        long count = first.size();
        for (; row != null; row = rows.next(), count++) {
            writeLine(cells(row));
        }
        return count;
    }

    /** Lines that a terminal wraps lose their columns. Each block numbers the rows, to follow one through them all. */
    private void writeBlocks(List<String> heading, List<List<String>> rows, int lineWidth) throws IOException {
        int digits = Integer.toString(rows.size()).length();
        for (int from = 0, to; from < widths.length; from = to) {
            to = endOfBlock(from, lineWidth - digits - GAP.length());
            out.write(from == 0 ? "" : "\n");
            writeLine(" ".repeat(digits - 1) + "#" + GAP, heading, from, to);
            writeLine("-".repeat(digits) + GAP, rule(), from, to);
            for (int i = 0; i < rows.size(); i++) {
                String number = Integer.toString(i + 1);
                writeLine(" ".repeat(digits - number.length()) + number + GAP, rows.get(i), from, to);
            }
        }
    }

    /** The first column that no longer fits beside those from a given one on. That one always does. */
    private int endOfBlock(int from, int lineWidth) {
        int to = from + 1;
        for (int used = widths[from]; to < widths.length && used + GAP.length() + widths[to] <= lineWidth; to++) {
            used += GAP.length() + widths[to];
        }
        return to;
    }

    private List<String> cells(List<? extends @Nullable Object> row) {
        return IntStream.range(0, widths.length)
                .mapToObj(i -> escape.apply(cellsByColumn.get(i).apply(row.get(i))))
                .toList();
    }

    private List<String> measure(List<? extends @Nullable Object> row) {
        List<String> cells = cells(row);
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(
                    Math.max(widths[i], isMarkdown ? 3 : 1), Math.min(Text.width(cells.get(i)), MAX_PADDED_WIDTH));
            isNumeric[i] |= row.get(i) instanceof Number;
        }
        return cells;
    }

    private List<String> rule() {
        List<String> dashes = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            dashes.add("-".repeat(widths[i] - 1) + (isMarkdown && isNumeric[i] ? ":" : "-"));
        }
        return dashes;
    }

    private void writeLine(List<String> cells) throws IOException {
        writeLine("", cells, 0, widths.length);
    }

    private void writeLine(String margin, List<String> cells, int from, int to) throws IOException {
        List<String> padded = new ArrayList<>();
        for (int i = from; i < to; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - Text.width(cells.get(i))));
            padded.add(isNumeric[i] ? padding + cells.get(i) : cells.get(i) + padding);
        }
        out.write(
                isMarkdown
                        ? "| " + String.join(" | ", padded) + " |"
                        : (margin + String.join(GAP, padded)).stripTrailing());
        out.write('\n');
    }
}
