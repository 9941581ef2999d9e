package dev.jitlake.ingest.benchmark.bdn;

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
        TIME("a time"),
        SIZE("a size"),
        PLAIN("a number");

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
                case PLAIN -> unit.isEmpty() ? Long.valueOf(1) : null;
            };
        }
    }

    private record Cell(Grid.Row row, int column) {}

    private static final Set<String> UNKNOWN = Set.of("", "NA", "N/A", "?", "NaN");
    private static final Pattern QUANTITY =
            Pattern.compile("([0-9](?:[0-9.,'\u2019\\h]{0,40}[0-9])?)\\h*([^0-9\\h]{0,3})");
    private static final Pattern OTHER_GROUPING = Pattern.compile("['\u2019\\h](?=[0-9]{3}(?![0-9]))");
    private static final Pattern WITH_POINT = Pattern.compile("([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)(\\.[0-9]+)?");
    private static final Pattern WITH_COMMA = Pattern.compile("([0-9]+|[1-9][0-9]{0,2}(\\.[0-9]{3})+)(,[0-9]+)?");

    private final Grid grid;
    private final Text text;
    private @Nullable Cell provesPoint;
    private @Nullable Cell provesComma;
    private @Nullable Cell doubtfulComma;
    private boolean hasPoint;

    private Numbers(Grid grid, Text text) {
        this.grid = grid;
        this.text = text;
    }

    /**
     * Settles the decimal mark from the columns that will be read, and if they leave it open, from those after them.
     *
     * @throws CorruptTraceException if the cells contradict each other, or if none tells what a comma means
     */
    static Numbers of(Grid grid, List<Integer> columns, Text text) throws CorruptTraceException {
        Numbers numbers = new Numbers(grid, text);
        columns.forEach(numbers::weigh);
        if (numbers.isInDoubt()) {
            int first = columns.stream().min(Integer::compare).orElseThrow();
            IntStream.range(first, grid.headings.size()).forEach(numbers::weigh);
        }
        numbers.requireCertainty();
        return numbers;
    }

    private void weigh(int column) {
        for (Grid.Row row : grid.rows) {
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
    Figure read(Grid.Row row, int column, Kind kind) throws CorruptTraceException {
        String cell = row.cell(column);
        if (UNKNOWN.contains(cell)) {
            return null;
        } else if (cell.equals("-")) {
            return new Figure(0, 0.5);
        }
        Matcher quantity = QUANTITY.matcher(cell);
        Long factor = quantity.matches()
                ? kind.factorOf(unitOf(quantity, kind == Kind.PLAIN ? "" : grid.unitOf(column)))
                : null;
        if (factor == null
                || !(provesComma == null ? WITH_POINT : WITH_COMMA)
                        .matcher(digitsOf(quantity))
                        .matches()) {
            throw refusal(new Cell(row, column), "is not " + kind.noun + (kind == Kind.PLAIN ? "" : " with its unit"));
        }
        String digits = digitsOf(quantity);
        BigDecimal number = new BigDecimal(
                provesComma == null
                        ? digits.replace(",", "")
                        : digits.replace(".", "").replace(',', '.'));
        return new Figure(
                number.multiply(BigDecimal.valueOf(factor)).doubleValue(),
                number.ulp().doubleValue() * factor / 2);
    }

    /** A count; null if the cell has no value. */
    @Nullable
    Long whole(Grid.Row row, int column) throws CorruptTraceException {
        Figure figure = read(row, column, Kind.PLAIN);
        if (figure != null && (figure.value() % 1 != 0 || figure.value() >= 0x1p53)) {
            throw refusal(new Cell(row, column), "is not a whole number");
        }
        return figure == null ? null : (long) figure.value();
    }

    private static String digitsOf(Matcher quantity) {
        return OTHER_GROUPING.matcher(quantity.group(1)).replaceAll("");
    }

    private static String unitOf(Matcher quantity, String otherwise) {
        return quantity.group(2).isEmpty() ? otherwise : quantity.group(2);
    }

    private CorruptTraceException refusal(Cell cell, String cause) {
        return text.corrupt(cell.row.line(), describe(cell) + " " + cause);
    }

    private String describe(Cell cell) {
        return describe(grid.headings.get(cell.column), cell.row.cell(cell.column));
    }

    /** A value and its name, for a message. */
    static String describe(String name, String value) {
        return name + " \"" + value.substring(0, Math.min(60, value.length())) + "\"";
    }
}
