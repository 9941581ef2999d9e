package dev.jitlake.jobs.output;

import dev.jitlake.jobs.result.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV that a spreadsheet can open safely. NULL is an empty field, and an empty text is {@code ""}. */
final class CsvFormat {
    private CsvFormat() {}

    static long write(Rows rows, Writer out) throws IOException {
        StringBuilder line = new StringBuilder();
        writeLine(rows.columns(), line, out);
        long count = 0;
        for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next(), count++) {
            writeLine(row, line, out);
        }
        return count;
    }

    /** A writer takes a lock at each call, so it gets whole lines. */
    private static void writeLine(List<? extends @Nullable Object> values, StringBuilder line, Writer out)
            throws IOException {
        line.setLength(0);
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            if (i > 0) {
                line.append(',');
            }
            if (value instanceof Integer || value instanceof Long) {
                line.append(((Number) value).longValue());
            } else if (value instanceof String text) {
                line.append(field(text));
            } else if (value != null) {
                line.append(value instanceof Number ? Text.exact(value) : field(Text.exact(value)));
            }
        }
        out.append(line.append('\n'));
    }

    private static String field(String text) {
        String inert = isFormula(text) ? "'" + text : text;
        return needsQuotes(inert) ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }

    private static boolean isFormula(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (i == 0 && (c == '\t' || c == '\r')) {
                return true;
            } else if (c != ' ' && (c < '\t' || c > '\r')) {
                return c == '=' || c == '+' || c == '-' || c == '@';
            }
        }
        return false;
    }

    /** Semicolons and tabs too, since a spreadsheet in some locales splits at them. */
    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c <= ';' && (c == '"' || c == ',' || c == ';' || c == '\t' || c == '\r' || c == '\n')) {
                return true;
            }
        }
        return text.isEmpty();
    }
}
