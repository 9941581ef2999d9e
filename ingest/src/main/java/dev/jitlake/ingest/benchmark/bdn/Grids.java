package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds BenchmarkDotNet's tables in a text that may hold prose and other tables too. */
final class Grids {
    private static final int MAX_TABLES = 1000;
    private static final int MAX_ROWS = 1_000_000;
    private static final Pattern RULE = Pattern.compile("[-:= ]*");

    /** What stands before each line of results that were pasted into a source comment or a quotation. */
    private static final Pattern MARGIN = Pattern.compile("\\h*+(?://++|>++)\\h*+");

    private final Text text;
    private final List<Grid> found = new ArrayList<>();
    private Environment environment = new Environment();
    private @Nullable Grid open;
    private long lastRowLine;
    private boolean isAfterGap;

    /** What is wrong with the line before, in case the next shows that it stood within a table. */
    private @Nullable CorruptTraceException stray;

    Grids(Text text) {
        this.text = text;
    }

    /** The tables so far. A heading counts only once a row has shown that the table is BenchmarkDotNet's. */
    List<Grid> found() {
        return found;
    }

    /** Takes the line that was just read. */
    void add(String whole) throws IOException {
        Matcher margin = MARGIN.matcher(whole);
        String bare = margin.lookingAt() ? whole.substring(margin.end()) : whole;
        // A cell of a CSV file may begin like a margin.
        String line = bare.isEmpty() || bare.startsWith("|") ? bare : whole;
        Grid headed = Grid.headedBy(line, environment, lastRowLine + 1);
        if (headed != null) {
            open = headed;
            environment = new Environment();
            isAfterGap = false;
            stray = null;
        } else if (open == null || !addRow(open, line)) {
            environment.add(bare);
            isAfterGap = true;
        }
    }

    private boolean addRow(Grid grid, String line) throws IOException {
        List<String> cells = fitted(grid.split(line), grid);
        boolean isInside = !isAfterGap && !grid.rows.isEmpty();
        if (cells.size() != grid.headings.size()) {
            if (isInside ? !line.isBlank() : !isAfterGap && cells.stream().anyMatch(Numbers::isTime)) {
                misfit(grid, cells.size());
            }
            noteStray(cells.size() > 1 ? countOf(cells.size(), grid) : null);
            return false;
        } else if (cells.stream().allMatch(cell -> RULE.matcher(cell).matches())) {
            return true;
        } else if (!isInside && !SummaryTable.isRow(grid, cells) && !MeasurementsTable.isRow(grid, cells)) {
            noteStray(grid.format() == Format.MEASUREMENTS ? "not a measurement" : SummaryTable.faultOf(grid, cells));
            return false;
        } else if (stray != null) {
            throw stray;
        }
        keep(grid, cells);
        return true;
    }

    /** A line that stands where a row should. With a single cell it is prose, unless the file ends in it. */
    private void misfit(Grid grid, int cells) throws IOException {
        if (!text.isTerminated() && found.isEmpty()) {
            throw new NothingCompleteException(
                    grid.format().text, "line " + text.number() + ": the table ends within a row; no case is complete");
        } else if (!text.isTerminated()) {
            found.get(found.size() - 1).cutLine = text.number();
        } else if (cells > 1) {
            throw text.corrupt(text.number(), countOf(cells, grid));
        }
    }

    private static String countOf(int cells, Grid grid) {
        return "a row has " + cells + " cells for " + grid.headings.size() + " columns";
    }

    /** Null stands for a line without cells, which ends whatever table the strays were of. */
    private void noteStray(@Nullable String fault) {
        if (fault == null || stray == null) {
            stray = fault == null ? null : text.corrupt(text.number(), fault);
        }
    }

    /** Spreadsheets add empty cells to the end of a row. */
    private static List<String> fitted(List<String> cells, Grid grid) {
        int end = cells.size();
        while (end > grid.headings.size() && cells.get(end - 1).isEmpty()) {
            end--;
        }
        return cells.subList(0, end);
    }

    private void keep(Grid grid, List<String> cells) throws CorruptTraceException {
        if (grid.rows.isEmpty()) {
            found.add(grid);
        }
        if (found.size() > MAX_TABLES || grid.rows.size() == MAX_ROWS) {
            throw text.corrupt(
                    text.number(),
                    "more than " + (found.size() > MAX_TABLES ? MAX_TABLES + " tables" : MAX_ROWS + " rows")
                            + ", the limit");
        }
        // Most cells repeat those above them, and sharing these keeps a long table small.
        List<String> above = grid.rows.isEmpty()
                ? cells
                : grid.rows.get(grid.rows.size() - 1).cells();
        List<String> shared = new ArrayList<>(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            shared.add(cells.get(i).equals(above.get(i)) ? above.get(i) : cells.get(i));
        }
        grid.rows.add(new Grid.Row(text.number(), shared, !text.isTerminated()));
        lastRowLine = text.number();
        isAfterGap = false;
    }
}
