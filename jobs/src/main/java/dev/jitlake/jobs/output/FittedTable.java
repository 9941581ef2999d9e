package dev.jitlake.jobs.output;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.jitlake.jobs.result.AnswerColumns;
import dev.jitlake.jobs.result.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job's table on a terminal, with the answering columns that fit. The columns that tell groups apart take no room:
 * they stand in a line above the table if all rows share them, and else in a line above each group's rows.
 */
final class FittedTable {
    private static final int MEASURED_ROWS = 10_000;

    /** No further column may make a text narrower. */
    private static final int LEAST_TEXT_WIDTH = 20;

    private static final String GAP = "  ";

    /** Their values need no name. */
    private static final Set<String> SELF_EXPLAINING =
            Set.of("runtime", "compiler", "tier_name", "regime", "instrumentation");

    private final Layout layout;
    private final Writer out;
    private final List<List<@Nullable Object>> first = new ArrayList<>();
    private final Map<String, FittedColumn> all = new LinkedHashMap<>();
    private final Set<FittedColumn> shown = new LinkedHashSet<>();
    private final List<FittedColumn> shared = new ArrayList<>();
    private final List<FittedColumn> groups = new ArrayList<>();
    private String group = "";

    private FittedTable(Layout layout, Writer out) {
        this.layout = layout;
        this.out = out;
    }

    static long write(Rows rows, Writer out, Layout layout) throws IOException {
        return new FittedTable(layout, out).write(rows);
    }

    private long write(Rows rows) throws IOException {
        List<@Nullable Object> row = rows.next();
        for (; row != null && first.size() < MEASURED_ROWS; row = rows.next()) {
            first.add(row);
        }
        for (int i = 0; i < rows.columns().size(); i++) {
            String name = rows.columns().get(i);
            all.putIfAbsent(name, new FittedColumn(name, i, layout.units(), first));
        }
        shown.addAll(all.values());
        if (!fits()) {
            choose(row == null);
        }
        if (!first.isEmpty()) {
            writeText(describe(shared, first.get(0)));
        }
        writeLine(column -> Text.visible(column.name));
        writeLine(column -> "-".repeat(column.width()));
        for (List<@Nullable Object> measured : first) {
            writeRow(measured);
        }
        long count = first.size();
        for (; row != null; row = rows.next(), count++) {
            writeRow(row);
        }
        if (count > 0) {
            tellLeftOut(count == first.size());
        }
        return count;
    }

    /** @param isWhole whether all rows were seen */
    private void choose(boolean isWhole) {
        AnswerColumns answer = layout.answer();
        shown.clear();
        for (FittedColumn column : all.values()) {
            if (answer.isGroup(column.name)) {
                long values = first.stream().map(column::valueIn).distinct().count();
                (isWhole && values <= 1 ? shared : groups).add(column);
            }
        }
        shown.addAll(labels(answer));
        for (List<String> entry : answer.ranked()) {
            boolean isFirst = entry.equals(answer.ranked().get(0));
            List<FittedColumn> added = entry.stream()
                    .filter(name -> hasValues(name) && !answer.isGroup(name))
                    .map(name -> Objects.requireNonNull(all.get(name)))
                    .filter(column -> !shown.contains(column))
                    .toList();
            if (isFirst || hasValues(entry.get(0))) {
                shown.addAll(added);
                limitTo(Math.min(LEAST_TEXT_WIDTH, layout.width() / 5));
                if (!isFirst && !fits()) {
                    added.forEach(shown::remove);
                }
            }
        }
        int limit = layout.width();
        do {
            limitTo(limit--);
        } while (!fits() && limit > 0);
    }

    /** The columns before {@code runtime} that a job cannot declare, since they are named for the user's labels. */
    private List<FittedColumn> labels(AnswerColumns answer) {
        List<FittedColumn> labels = new ArrayList<>();
        for (FittedColumn column : all.values()) {
            if (column.name.equals("runtime")) {
                return labels;
            } else if (answer.names().contains(column.name)) {
                break;
            } else if (!answer.isGroup(column.name)) {
                labels.add(column);
            }
        }
        return List.of();
    }

    private boolean hasValues(String name) {
        FittedColumn column = all.get(name);
        return column != null && (first.isEmpty() || !column.isEmpty());
    }

    /** The first column names the row, and gets half as much again. */
    private void limitTo(int limit) {
        int own = limit * 3 / 2;
        for (FittedColumn column : shown) {
            column.limitTo(own);
            own = limit;
        }
    }

    private boolean fits() {
        return shown.stream().mapToLong(column -> column.width() + GAP.length()).sum() - GAP.length() <= layout.width();
    }

    private void writeRow(List<@Nullable Object> row) throws IOException {
        String own = describe(groups, row);
        if (!own.equals(group)) {
            group = own;
            writeText(own.isEmpty() ? "[others]" : own);
        }
        Map<FittedColumn, Iterator<String>> cells = new HashMap<>();
        shown.forEach(column -> cells.put(column, column.cellOf(row).iterator()));
        while (cells.values().stream().anyMatch(Iterator::hasNext)) {
            writeLine(column -> {
                Iterator<String> lines = Objects.requireNonNull(cells.get(column));
                return lines.hasNext() ? lines.next() : "";
            });
        }
    }

    private String describe(List<FittedColumn> columns, List<@Nullable Object> row) {
        String text = columns.stream()
                .filter(column -> column.valueIn(row) != null)
                .map(column -> {
                    String value = layout.units().cellsOf(column.name).apply(column.valueIn(row));
                    boolean isPlain = SELF_EXPLAINING.contains(column.name) || value.contains("=");
                    return isPlain ? value : Text.visible(column.name) + "=" + value;
                })
                .collect(joining(", "));
        return text.isEmpty() ? "" : "[" + text + "]";
    }

    private void tellLeftOut(boolean isWhole) throws IOException {
        Map<Boolean, String> byEmptiness = all.values().stream()
                .filter(column -> !shown.contains(column) && !layout.answer().isGroup(column.name))
                .collect(groupingBy(
                        column -> isWhole && column.isEmpty(),
                        mapping(column -> Text.visible(column.name), joining(", "))));
        if (!byEmptiness.isEmpty()) {
            writeText((byEmptiness.containsKey(false) ? "Left out: " + byEmptiness.get(false) + ". " : "")
                    + (byEmptiness.containsKey(true) ? "Left out, all NULL: " + byEmptiness.get(true) + ". " : "")
                    + "Choose with --columns A,B or --columns all.");
        }
    }

    private void writeText(String text) throws IOException {
        out.write(text.isEmpty() ? "" : layout.wrap(text) + "\n");
    }

    private void writeLine(Function<FittedColumn, String> cell) throws IOException {
        out.write(shown.stream()
                        .map(column -> column.padded(cell.apply(column)))
                        .collect(joining(GAP))
                        .stripTrailing() + "\n");
    }
}
