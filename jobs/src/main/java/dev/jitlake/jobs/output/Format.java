package dev.jitlake.jobs.output;

import dev.jitlake.jobs.result.Rows;
import java.io.IOException;
import java.io.Writer;

/** The text formats of a result. */
public enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN;

    /** Writes rows as they come, closes them, and returns their number. */
    public long write(Rows rows, Writer out) throws IOException {
        return write(rows, out, Layout.PLAIN);
    }

    /** The same, set for a reader. All formats take the chosen columns, and Markdown the units too. */
    public long write(Rows all, Writer out, Layout layout) throws IOException {
        try (Rows rows = ChosenColumns.of(all, layout.chosen())) {
            return switch (this) {
                case TABLE ->
                    layout.narrows() ? FittedTable.write(rows, out, layout) : AlignedFormat.table(rows, out, layout);
                case MARKDOWN -> AlignedFormat.markdown(rows, out, layout);
                case CSV -> CsvFormat.write(rows, out);
                case JSON -> JsonFormat.write(rows, out);
            };
        }
    }
}
