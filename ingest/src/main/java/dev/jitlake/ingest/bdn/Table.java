package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.reader.CsvLines;
import dev.jitlake.ingest.reader.LineSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cells of one table, whether bars, tabs, semicolons or commas divide them. */
final class Table {
    static final int ABSENT = -1;

    private static final Pattern BAR = Pattern.compile("(?<!\\\\)\\|");
    private static final Pattern UNIT_IN_HEADING = Pattern.compile("(.*)\\[(.{1,3})\\]");
    private static final int MAX_HEADING_CHARS = 100_000;

    /** A row. It may be cut if the file ends with its last cell. */
    record Row(long line, List<String> cells, boolean mayBeCut) {
        /** Empty for an absent column. */
        String cell(int column) {
            return column == ABSENT ? "" : cells.get(column);
        }
    }

    final List<String> headings;
    final List<Row> rows = new ArrayList<>();
    final Environment environment;

    /** The line at which the text that belongs to this table begins. */
    final long firstLine;

    /** The line of a last row that has too few cells; 0 if there is none. */
    long cutLine;

    /** Null if bars divide the cells. */
    private final @Nullable CsvLines csv;

    /** Jira's markup doubles the bars of the heading, and makes a cell bold with single stars. */
    private final boolean isAtlassian;

    private final List<String> keys;

    private Table(String line, @Nullable CsvLines csv, Environment environment, long firstLine) {
        this.csv = csv;
        this.isAtlassian = csv == null && line.stripLeading().startsWith("||");
        this.environment = environment;
        this.firstLine = firstLine;
        this.headings = split(isAtlassian ? line.replace("||", "|") : line);
        this.keys = headings.stream().map(Table::keyOf).toList();
    }

    /** The table that a line is the heading of, if it may be one of BenchmarkDotNet's. */
    static @Nullable Table headedBy(String line, Environment environment, long firstLine) {
        String lower = line.length() > MAX_HEADING_CHARS ? "" : line.toLowerCase(Locale.ROOT);
        if (!lower.contains("method") || !(lower.contains("mean") || lower.contains("nanoseconds"))) {
            return null;
        }
        for (char delimiter : "|\t;,".toCharArray()) {
            if (line.indexOf(delimiter) >= 0) {
                boolean isMarkdown = delimiter == '|' && (line.startsWith("|") || line.contains(" |"));
                Table table = new Table(line, isMarkdown ? null : new CsvLines(delimiter), environment, firstLine);
                if (SummaryTable.fits(table) || MeasurementsTable.fits(table)) {
                    return table;
                }
            }
        }
        return null;
    }

    /** A line, with those that a quoted cell of it goes on in. */
    String record(String line, LineSource rest) throws IOException {
        return csv == null ? line : csv.record(line, rest);
    }

    List<String> split(String line) {
        List<String> cells = (csv == null ? List.of(BAR.split(line, -1)) : csv.split(line))
                .stream().map(Table::withoutMarkup).toList();
        boolean isBold = isAtlassian && cells.stream().allMatch(cell -> cell.isEmpty() || cell.matches("\\*.*\\*"));
        return isBold
                ? cells.stream()
                        .map(cell -> cell.replaceAll("^\\*|\\*$", "").strip())
                        .toList()
                : cells;
    }

    private static String withoutMarkup(String cell) {
        String plain = cell.strip().replace("\\|", "|");
        boolean isBold = plain.length() >= 4 && plain.startsWith("**") && plain.endsWith("**");
        return Names.unescaped(isBold ? plain.substring(2, plain.length() - 2).strip() : plain);
    }

    Format format() {
        if (!SummaryTable.fits(this)) {
            return Format.MEASUREMENTS;
        }
        return first("AnalyzeLaunchVariance") == ABSENT ? Format.TABLE : Format.REPORT_CSV;
    }

    /** A heading without its unit, case and spacing. */
    static String keyOf(String heading) {
        Matcher unit = UNIT_IN_HEADING.matcher(heading);
        return (unit.matches() ? unit.group(1) : heading)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\h_]", "");
    }

    /** The unit that a heading gives to its cells, as in {@code Mean [ns]}; else empty. */
    String unitOf(int column) {
        Matcher unit = UNIT_IN_HEADING.matcher(headings.get(column));
        return unit.matches() ? unit.group(2) : "";
    }

    /** For the columns that stand before the parameters, which can have any name. */
    int first(String heading) {
        return keys.indexOf(keyOf(heading));
    }

    /** For the columns that stand after the parameters. */
    int last(String heading) {
        return keys.lastIndexOf(keyOf(heading));
    }
}
