package dev.jitlake.report.nightly;

import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.output.OutputFile;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;

/**
 * The two copies of a night's summary. Each is this night's or absent, so that a monitor never reads an earlier success.
 *
 * @param dated the one among the night's results
 * @param latest the one that a monitor reads
 */
public record SummaryFiles(Path dated, Path latest) {
    private static final String NAME = "summary.json";

    /** Those in the folder that holds a folder for each date. */
    public static SummaryFiles in(Path out, LocalDate date) {
        return new SummaryFiles(out.resolve(LabelValues.DATE + "=" + date).resolve(NAME), out.resolve(NAME));
    }

    /** Withdraws the last night's verdict. It comes before all that can fail. */
    public void withdrawLatest() {
        withdraw(latest);
    }

    /** Writes both copies, or else leaves neither. */
    void write(String json) {
        try {
            OutputFile.write(dated, draft -> Files.writeString(draft, json));
            OutputFile.write(latest, draft -> Files.writeString(draft, json));
        } catch (RuntimeException e) {
            withdraw(dated);
            withdraw(latest);
            throw e;
        }
    }

    /** Deleting needs no space. A file that is a link, or lies in a read-only folder, is emptied instead. */
    private static void withdraw(Path file) {
        if (Files.isRegularFile(file)
                && (Files.isSymbolicLink(file) || !file.toFile().delete())) {
            try {
                Files.write(file, new byte[0]);
            } catch (IOException e) {
                throw new JitlakeException(file + ": cannot delete or empty it: " + JitlakeException.causeOf(e), e);
            }
        }
    }
}
