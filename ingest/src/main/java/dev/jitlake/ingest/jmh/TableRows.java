package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.reader.CsvLines;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows below one heading. A secondary metric's row has the name {@code benchmark:metric}. */
sealed interface TableRows {
    String ABSENT = "N/A";
    String MODE = "thrpt|avgt|sample|ss";

    /** Null if a line is no heading of JMH's. */
    static @Nullable TableRows headedBy(String line) {
        if (!line.contains("Benchmark") || line.length() > Aligned.MAX_CHARS) {
            return null;
        }
        Matcher separated = Separated.HEADING.matcher(line);
        if (separated.lookingAt()) {
            CsvLines cells = new CsvLines(separated.group(1).charAt(0));
            return new Separated(cells, CsvLines.withoutTrailingBlanks(cells.split(line), 0));
        }
        Matcher aligned = Aligned.HEADING.matcher(line);
        return aligned.matches()
                ? new Aligned(Aligned.PARAMETER.matcher(line).results().toList())
                : null;
    }

    /**
     * Null if a line is no row, or may be only the start of one.
     *
     * @param lines gives the rest of a row that spans several
     */
    @Nullable
    PrintedCase row(String line, Lines lines) throws IOException;

    /** Whether a line that is no row was meant to be one. */
    boolean resembles(String line);

    /** {@code -rf csv} and {@code scsv}, or what a spreadsheet saves of them. */
    record Separated(CsvLines splitter, List<String> headings) implements TableRows {
        private static final Pattern HEADING =
                Pattern.compile("\"?Benchmark\"?([,;\\t])\"?Mode\"?\\1\"?Threads\"?\\1\"?Samples\"?\\1\"?Score\"?\\1");
        private static final Pattern FIGURES = Pattern.compile("(?:" + MODE + ") [0-9]{1,9} [0-9]{1,18} (?:"
                + Score.NUMBER + "|NaN|-?Infinity) (?:" + Score.NUMBER + "|NaN|Infinity)?");
        private static final int UNIT = 6;

        @Override
        public @Nullable PrintedCase row(String line, Lines lines) throws IOException {
            String record = splitter.record(line, lines::next);
            List<String> cells = CsvLines.withoutTrailingBlanks(splitter.split(record), headings.size());
            boolean mayBeCut = !lines.isTerminated() && !record.endsWith("\"");
            if (mayBeCut
                    || cells.size() != headings.size()
                    || cells.size() <= UNIT
                    || !FIGURES.matcher(String.join(" ", cells.subList(1, UNIT)))
                            .matches()) {
                return null;
            }
            PrintedCase row = new PrintedCase();
            row.benchmark = cells.get(0);
            row.mode = cells.get(1);
            row.threads = Integer.valueOf(cells.get(2));
            row.samples = Long.valueOf(cells.get(3));
            row.score = Score.of(cells.get(4), cells.get(5), cells.get(UNIT));
            for (int at = UNIT + 1; at < cells.size(); at++) {
                if (headings.get(at).startsWith("Param: ") && !cells.get(at).isEmpty()) {
                    row.params.put(headings.get(at).substring("Param: ".length()), cells.get(at));
                }
            }
            return row;
        }

        @Override
        public boolean resembles(String line) {
            return line.startsWith("\"") || splitter.split(line).stream().anyMatch(cell -> cell.matches(MODE));
        }
    }

    /** {@code -rf text}, which also ends a console. Parameters stand flush right below their headings. */
    record Aligned(List<MatchResult> parameters) implements TableRows {
        private static final int MAX_CHARS = 1 << 13;

        /** Results are often pasted into a comment or a quotation. */
        private static final String MARGIN = "\\s*+(?:[/*>#]++\\s*+)?+";

        private static final Pattern PARAMETER = Pattern.compile("\\((\\S+)\\)");
        private static final Pattern HEADING = Pattern.compile(
                MARGIN
                        + "Benchmark(?:\\s++\\(\\S+\\))*+\\s++Mode\\s++(?:Cnt|Samples)\\s++Score\\s++(?:Error|Score error)\\s++Units\\s*+");
        private static final Pattern ROW = Pattern.compile(MARGIN + "(\\S++)(.*)\\s(" + MODE
                + ")\\s++(?:([0-9]{1,18}+)\\s++)?(" + Score.VALUE + ")(?:\\s++(?:" + Score.SIGN + "\\s*+)?("
                + Score.NUMBER + "|NaN))?\\s++([^\\s0-9]\\S*+(?: \\S++)?)\\s*+");
        private static final Pattern MODE_COLUMN = Pattern.compile("\\s(?:" + MODE + ")\\s++[0-9]");
        private static final Pattern WHOLE_UNIT = Pattern.compile(".+/(op|sec|[num]?s|min|hr|day)|counts|ms");

        @Override
        public @Nullable PrintedCase row(String line, Lines lines) {
            Matcher cells = ROW.matcher(line);
            if (line.length() > MAX_CHARS
                    || !cells.matches()
                    || !(lines.isTerminated()
                            || WHOLE_UNIT.matcher(cells.group(7)).matches())) {
                return null;
            }
            List<String> values = valuesIn(line, cells.start(2), cells.end(2));
            if (values.size() != parameters.size()) {
                return null;
            }
            PrintedCase row = new PrintedCase();
            row.benchmark = cells.group(1);
            row.mode = cells.group(3);
            row.samples = cells.group(4) == null ? 1 : Long.parseLong(cells.group(4));
            row.score = Score.of(cells.group(5), cells.group(6), cells.group(7));
            for (int at = 0; at < values.size(); at++) {
                if (!values.get(at).equals(ABSENT)) {
                    row.params.put(parameters.get(at).group(1), values.get(at));
                }
            }
            return row;
        }

        /** A value may be empty or hold spaces, so the columns count, unless a paste has moved them. */
        private List<String> valuesIn(String line, int from, int to) {
            List<String> values = new ArrayList<>();
            int start = from;
            for (MatchResult heading : parameters) {
                if (start < heading.end() && heading.end() <= to && line.charAt(heading.end()) == ' ') {
                    values.add(line.substring(start, heading.end()).strip());
                    start = heading.end();
                }
            }
            boolean isAligned = values.size() == parameters.size()
                    && line.substring(start, to).isBlank();
            return isAligned ? values : List.of(line.substring(from, to).strip().split("\\s+"));
        }

        @Override
        public boolean resembles(String line) {
            return MODE_COLUMN.matcher(line).find();
        }
    }
}
