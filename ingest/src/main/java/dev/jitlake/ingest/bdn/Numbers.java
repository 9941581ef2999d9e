package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one table. Whether its commas group digits or mark decimals is decided once, from all of them. */
final class Numbers {
    /** What a column holds, and the factors of its units. */
    enum Kind {
        TIME("a time with its unit"),
        SIZE("a size with its unit"),
        PLAIN("a number"),
        COUNT("a whole number");

        private static final Map<String, Long> NANOSECONDS = Map.of(
                "ns", 1L,
                "us", 1_000L,
                "ms", 1_000_000L,
                "s", 1_000_000_000L,
                "m", 60_000_000_000L,
                "h", 3_600_000_000_000L,
                "d", 86_400_000_000_000L);
        private static final Map<String, Long> BYTES =
                Map.of("B", 1L, "KB", 1L << 10, "kB", 1L << 10, "MB", 1L << 20, "GB", 1L << 30, "TB", 1L << 40);

        /** Either sign for micro, or what a console with another code page has made of it. */
        private static final Pattern MICRO = Pattern.compile("(\\P{ASCII}{1,2}|\\?)s");

        private final String noun;

        Kind(String noun) {
            this.noun = noun;
        }

        @Nullable
        Long factorOf(String unit) {
            return switch (this) {
                case TIME -> NANOSECONDS.get(MICRO.matcher(unit).matches() ? "us" : unit);
                case SIZE -> BYTES.get(unit);
                case PLAIN, COUNT -> unit.isEmpty() ? Long.valueOf(1) : null;
            };
        }
    }

    private record Cell(Table.Row row, int column) {}

    private static final Set<String> UNKNOWN = Set.of("", "NA", "N/A", "?", "NaN");
    private static final Pattern QUANTITY =
            Pattern.compile("([0-9](?:[0-9.,'\u2019\\h]{0,40}[0-9])?)\\h*([^0-9\\h]{0,3})");
    private static final Pattern OTHER_GROUPING = Pattern.compile("['\u2019\\h](?=[0-9]{3}(?![0-9]))");
    private static final Pattern WITH_POINT = Pattern.compile("([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)(\\.[0-9]+)?");
    private static final Pattern WITH_COMMA = Pattern.compile("([0-9]+|[1-9][0-9]{0,2}(\\.[0-9]{3})+)(,[0-9]+)?");

    private final Table table;
    private final ExportLines lines;
    private @Nullable Cell provesPoint;
    private @Nullable Cell provesComma;
    private @Nullable Cell doubtfulComma;
    private boolean hasPoint;

    private Numbers(Table table, ExportLines lines) {
        this.table = table;
        this.lines = lines;
    }

    /**
     * Settles the decimal mark from the columns that will be read, and if they leave it open, from those after them.
     *
     * @throws CorruptTraceException if the cells contradict each other, or if none tells what a comma means
     */
    static Numbers of(Table table, List<Integer> columns, ExportLines lines) throws CorruptTraceException {
        Numbers numbers = new Numbers(table, lines);
        columns.forEach(numbers::weigh);
        if (numbers.isInDoubt()) {
            int first = columns.stream().min(Integer::compare).orElseThrow();
            IntStream.range(first, table.headings.size()).forEach(numbers::weigh);
        }
        numbers.requireCertainty();
        return numbers;
    }

    private void weigh(int column) {
        for (Table.Row row : table.rows) {
            Matcher quantity = QUANTITY.matcher(row.cell(column));
            if (quantity.matches() && !(row.mayBeCut() && column == row.cells().size() - 1)) {
                String digits = digitsOf(quantity);
                boolean fitsPoint = WITH_POINT.matcher(digits).matches();
                boolean fitsComma = WITH_COMMA.matcher(digits).matches();
                Cell cell = new Cell(row, column);
                if (fitsPoint && !fitsComma && provesPoint == null) {
                    provesPoint = cell;
                } else if (fitsComma && !fitsPoint && provesComma == null) {
                    provesComma = cell;
                } else if (fitsPoint && fitsComma && digits.contains(",") && doubtfulComma == null) {
                    doubtfulComma = cell;
                }
                hasPoint |= digits.contains(".");
            }
        }
    }

    /** BenchmarkDotNet gives every time its decimals, so a point that could be either is a decimal point. */
    private boolean isInDoubt() {
        return doubtfulComma != null && provesPoint == null && provesComma == null && !hasPoint;
    }

    private void requireCertainty() throws CorruptTraceException {
        if (provesPoint != null && provesComma != null) {
            throw refusal(
                    provesComma,
                    "has a decimal comma, but " + describe(provesPoint) + " in line " + provesPoint.row.line()
                            + " has a decimal point; write all numbers one way");
        } else if (doubtfulComma != null && isInDoubt()) {
            throw refusal(
                    doubtfulComma,
                    "is ambiguous: the comma may group thousands or mark decimals, and no other cell tells;"
                            + " write it with a decimal point, or ingest the JSON export");
        }
    }

    static boolean isTime(String cell) {
        return isTime(cell, "");
    }

    static boolean isTime(String cell, String headingsUnit) {
        Matcher quantity = QUANTITY.matcher(cell);
        return quantity.matches() && Kind.TIME.factorOf(unitOf(quantity, headingsUnit)) != null;
    }

    /** A cell in nanoseconds or bytes; null if it has no value. */
    @Nullable
    Figure read(Table.Row row, int column, Kind kind) throws CorruptTraceException {
        String cell = row.cell(column);
        if (UNKNOWN.contains(cell)) {
            return null;
        } else if (cell.equals("-")) {
            return new Figure(0, 0.5);
        }
        Matcher quantity = QUANTITY.matcher(cell);
        String headingsUnit = kind == Kind.TIME || kind == Kind.SIZE ? table.unitOf(column) : "";
        Long factor = quantity.matches() ? kind.factorOf(unitOf(quantity, headingsUnit)) : null;
        BigDecimal number = factor == null ? null : parse(digitsOf(quantity));
        if (factor == null || number == null || (kind == Kind.COUNT && !isWhole(number.doubleValue()))) {
            throw refusal(new Cell(row, column), "is not " + kind.noun);
        }
        return new Figure(
                number.multiply(BigDecimal.valueOf(factor)).doubleValue(),
                number.ulp().doubleValue() * factor / 2);
    }

    private @Nullable BigDecimal parse(String digits) {
        if (provesComma == null) {
            return WITH_POINT.matcher(digits).matches() ? new BigDecimal(digits.replace(",", "")) : null;
        }
        String withPoint = digits.replace(".", "").replace(',', '.');
        return WITH_COMMA.matcher(digits).matches() ? new BigDecimal(withPoint) : null;
    }

    private static boolean isWhole(double value) {
        return value % 1 == 0 && value < 0x1p53;
    }

    private static String digitsOf(Matcher quantity) {
        return OTHER_GROUPING.matcher(quantity.group(1)).replaceAll("");
    }

    private static String unitOf(Matcher quantity, String otherwise) {
        return quantity.group(2).isEmpty() ? otherwise : quantity.group(2);
    }

    private CorruptTraceException refusal(Cell cell, String cause) {
        return lines.corrupt(cell.row.line(), describe(cell) + " " + cause);
    }

    private String describe(Cell cell) {
        return describe(table.headings.get(cell.column), cell.row.cell(cell.column));
    }

    /** A value and its name, for a message. */
    static String describe(String name, String value) {
        return name + " \"" + value.substring(0, Math.min(60, value.length())) + "\"";
    }
}
