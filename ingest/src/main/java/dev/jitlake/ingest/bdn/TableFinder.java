package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.CsvLines;
import dev.jitlake.ingest.reader.NothingCompleteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds BenchmarkDotNet's tables in a text that may hold prose and other tables too. */
final class TableFinder {
    private static final int MAX_TABLES = 1000;
    private static final int MAX_ROWS = 1_000_000;
    private static final Pattern RULE = Pattern.compile("[-:= ]*");

    /** What stands before each line of results that were pasted into a source comment or a quotation. */
    private static final Pattern MARGIN = Pattern.compile("\\h*+(?://++|>++)\\h*+");

    private final ExportLines lines;
    private final List<Table> found = new ArrayList<>();
    private Environment environment = new Environment();
    private @Nullable Table open;
    private long lastRowLine;
    private boolean isAfterGap;

    /** What is wrong with the line before, in case the next shows that it stood within a table. */
    private @Nullable CorruptTraceException stray;

    TableFinder(ExportLines lines) {
        this.lines = lines;
    }

    /** The tables so far. A heading counts only once a row has shown that the table is BenchmarkDotNet's. */
    List<Table> found() {
        return found;
    }

    /** Takes the line that was just read. */
    void add(String whole) throws IOException {
        Matcher margin = MARGIN.matcher(whole);
        String bare = margin.lookingAt() ? whole.substring(margin.end()) : whole;
        // A cell of a CSV file may begin like a margin.
        String line = bare.isEmpty() || bare.startsWith("|") ? bare : whole;
        Table headed = Table.headedBy(line, environment, lastRowLine + 1);
        if (headed != null) {
            open = headed;
            environment = new Environment();
            isAfterGap = false;
            stray = null;
        } else if (open == null || !addRow(open, isAfterGap ? line : open.record(line, lines::next))) {
            environment.add(bare);
            isAfterGap = true;
        }
    }

    private boolean addRow(Table table, String line) throws IOException {
        List<String> cells = CsvLines.withoutTrailingBlanks(table.split(line), table.headings.size());
        boolean isInside = !isAfterGap && !table.rows.isEmpty();
        if (cells.size() != table.headings.size()) {
            if (isInside ? !line.isBlank() : !isAfterGap && cells.stream().anyMatch(Numbers::isTime)) {
                misfit(table, cells.size());
            }
            noteStray(cells.size() > 1 ? countOf(cells.size(), table) : null);
            return false;
        } else if (cells.stream().allMatch(cell -> RULE.matcher(cell).matches())) {
            return true;
        } else if (!isInside && !SummaryTable.isRow(table, cells) && !MeasurementsTable.isRow(table, cells)) {
            noteStray(table.format() == Format.MEASUREMENTS ? "not a measurement" : SummaryTable.faultOf(table, cells));
            return false;
        } else if (stray != null) {
            throw stray;
        }
        keep(table, cells);
        return true;
    }

    /** A line that stands where a row should. With a single cell it is prose, unless the file ends in it. */
    private void misfit(Table table, int cells) throws IOException {
        if (!lines.isTerminated() && found.isEmpty()) {
            throw new NothingCompleteException(
                    table.format().text,
                    "line " + lines.number() + ": the table ends within a row; no case is complete");
        } else if (!lines.isTerminated()) {
            found.get(found.size() - 1).cutLine = lines.number();
        } else if (cells > 1) {
            throw lines.corrupt(lines.number(), countOf(cells, table));
        }
    }

    private static String countOf(int cells, Table table) {
        return "a row has " + cells + " cells for " + table.headings.size() + " columns";
    }

    /** Null stands for a line without cells, which ends whatever table the strays were of. */
    private void noteStray(@Nullable String fault) {
        if (fault == null || stray == null) {
            stray = fault == null ? null : lines.corrupt(lines.number(), fault);
        }
    }

    private void keep(Table table, List<String> cells) throws CorruptTraceException {
        if (table.rows.isEmpty()) {
            found.add(table);
        }
        if (found.size() > MAX_TABLES || table.rows.size() == MAX_ROWS) {
            throw lines.corrupt(
                    lines.number(),
                    "more than " + (found.size() > MAX_TABLES ? MAX_TABLES + " tables" : MAX_ROWS + " rows")
                            + ", the limit");
        }
        // Most cells repeat those above them, and sharing these keeps a long table small.
        List<String> above = table.rows.isEmpty()
                ? cells
                : table.rows.get(table.rows.size() - 1).cells();
        List<String> shared = new ArrayList<>(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            shared.add(cells.get(i).equals(above.get(i)) ? above.get(i) : cells.get(i));
        }
        table.rows.add(new Table.Row(lines.number(), shared, !lines.isTerminated()));
        lastRowLine = lines.number();
        isAfterGap = false;
    }
}
