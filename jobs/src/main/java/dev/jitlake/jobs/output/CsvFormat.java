package dev.jitlake.jobs.output;

import dev.jitlake.jobs.result.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV that a spreadsheet can open safely. NULL is an empty field, and an empty text is {@code ""}. */
final class CsvFormat {
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*+[=+\\-@]");

    /** Semicolons and tabs too, since a spreadsheet in some locales splits at them. */
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]");

    private CsvFormat() {}

    static long write(Rows rows, Writer out) throws IOException {
        writeLine(rows.columns(), out);
        long count = 0;
        for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next(), count++) {
            writeLine(row, out);
        }
        return count;
    }

    private static void writeLine(List<? extends @Nullable Object> values, Writer out) throws IOException {
        String separator = "";
        for (Object value : values) {
            out.write(separator);
            separator = ",";
            if (value != null) {
                out.write(value instanceof Number ? Text.exact(value) : field(Text.exact(value)));
            }
        }
        out.write('\n');
    }

    private static String field(String text) {
        String inert = FORMULA.matcher(text).lookingAt() ? "'" + text : text;
        return inert.isEmpty() || NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }
}
