package dev.jitlake.ingest.reader;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Divides the records of a CSV text into cells. */
public final class CsvLines {
    private static final int MAX_COLUMNS = 2048;

    private final char delimiter;
    private final CsvParser parser;

    public CsvLines(char delimiter) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(delimiter);
        settings.setCommentProcessingEnabled(false);
        settings.setMaxColumns(MAX_COLUMNS);
        settings.setMaxCharsPerColumn(-1);
        settings.setInputBufferSize(1 << 12);
        settings.setReadInputOnSeparateThread(false);
        settings.setNullValue("");
        settings.setEmptyValue("");
        this.delimiter = delimiter;
        this.parser = new CsvParser(settings);
    }

    /** A line, and those after it as long as a quoted cell goes on. */
    public String record(String first, LineSource rest) throws IOException {
        StringBuilder record = new StringBuilder(first);
        boolean isQuotedCell = false;
        boolean isOpen = false;
        for (int at = 0; at < record.length(); at++) {
            char next = record.charAt(at);
            if (!isOpen && (at == 0 || record.charAt(at - 1) == delimiter)) {
                isQuotedCell = next == '"';
            }
            isOpen ^= isQuotedCell && next == '"';
            String more = isOpen && at == record.length() - 1 && at < Lines.MAX_CHARS ? rest.next() : null;
            if (more != null) {
                record.append('\n').append(more);
            }
        }
        return record.toString();
    }

    /** The cells of any line, without the spaces around them; none if it has too many. */
    public List<String> split(String line) {
        try {
            String[] cells = parser.parseLine(line);
            return cells == null
                    ? List.of()
                    : Stream.of(cells).map(String::strip).toList();
        } catch (TextParsingException e) {
            return List.of();
        }
    }

    /** Spreadsheets add empty cells to the end of a row. So many cells stay at least. */
    public static List<String> withoutTrailingBlanks(List<String> cells, int least) {
        int end = cells.size();
        while (end > least && cells.get(end - 1).isEmpty()) {
            end--;
        }
        return cells.subList(0, end);
    }
}
