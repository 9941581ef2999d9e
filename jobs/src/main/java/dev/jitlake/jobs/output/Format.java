package dev.jitlake.jobs.output;

import dev.jitlake.jobs.Rows;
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
        return write(rows, out, Units.RAW);
    }

    /** The same, with a choice of units for a table or Markdown. CSV and JSON are always raw. */
    public long write(Rows rows, Writer out, Units units) throws IOException {
        try (rows) {
            return switch (this) {
                case TABLE -> AlignedFormat.table(rows, out, units);
                case MARKDOWN -> AlignedFormat.markdown(rows, out, units);
                case CSV -> CsvFormat.write(rows, out);
                case JSON -> JsonFormat.write(rows, out);
            };
        }
    }
}
