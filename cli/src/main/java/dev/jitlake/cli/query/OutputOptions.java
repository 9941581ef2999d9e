package dev.jitlake.cli.query;

import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.StandardOutput;
import dev.jitlake.jobs.output.Format;
import dev.jitlake.jobs.output.Layout;
import dev.jitlake.jobs.output.OutputFile;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.output.Units;
import dev.jitlake.jobs.result.AnswerColumns;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.UsageException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format}, {@code --out}, {@code --columns} and {@code --units} options of every command that gives a table. */
final class OutputOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, csv, json or markdown. Default: by the name of the --out file, else table.")
    @Nullable
    Format format;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write to this file: .csv, .json, .md, .parquet, or any name with --format.")
    @Nullable
    Path file;

    @Option(
            names = "--units",
            paramLabel = "UNITS",
            description = "human (1.23 ms, 456 kB) or raw. Default: human for a table on a terminal, else raw.")
    @Nullable
    Units units;

    @Option(
            names = "--columns",
            paramLabel = "NAMES",
            split = ",",
            hideParamSyntax = true,
            description =
                    "Only these columns, with commas between, or all. Default: all, but on a terminal those of a job"
                            + " that answer its question and fit.")
    List<String> columns = new ArrayList<>();

    /** What a terminal shows unless columns are named. */
    AnswerColumns shows = AnswerColumns.ALL;

    /** Whether the user asked for text to read, and not for data. */
    boolean isForReading() {
        return !isParquet() && chosenFormat() == Format.TABLE;
    }

    /** Writes an answer's rows where the options say, and its notes to standard error. Returns the exit status. */
    int write(Analysis analysis, Result answer, BaseCommand command) {
        return write(analysis, answer, command, (format, out, layout) -> format.write(answer.rows(), out, layout));
    }

    /** Writes an answer as a table or Markdown, and returns the number of its rows. */
    @FunctionalInterface
    interface Presentation {
        long write(Format format, Writer out, Layout layout) throws IOException;
    }

    /** The same for an answer that shows people more than its rows. */
    int write(Analysis analysis, Result answer, BaseCommand command, Presentation presentation) {
        boolean isData = !isForReading() && chosenFormat() != Format.MARKDOWN;
        if (units == Units.HUMAN && isData) {
            throw new UsageException("--units human is for a table or markdown; data keeps its raw numbers");
        }
        long rows;
        if (file != null && isParquet()) {
            if (format != null) {
                throw new UsageException("--format does not apply to a .parquet file");
            }
            rows = OutputFile.write(file, draft -> analysis.writeParquet(answer, draft, chosen()));
        } else {
            Long written = writeText(
                    command,
                    out -> isData
                            ? chosenFormat().write(answer.rows(), out, layout())
                            : presentation.write(chosenFormat(), out, layout()));
            if (written == null) {
                return ExitStatus.FAILED;
            }
            rows = written;
        }
        if (file != null) {
            command.err().println("Wrote " + Text.count(rows, "row") + " to " + file);
        }
        command.printNotes(answer.notes(rows));
        return ExitStatus.DONE;
    }

    /** Writes text and returns a count of it. */
    @FunctionalInterface
    interface Content {
        long writeTo(Writer out) throws IOException;
    }

    /** Writes to the file or to standard output. Null if the latter was closed, as by {@code head}, which needs no message. */
    @Nullable
    Long writeText(BaseCommand command, Content content) {
        if (file != null) {
            return OutputFile.write(file, draft -> {
                try (Writer out = Files.newBufferedWriter(draft)) {
                    return content.writeTo(out);
                }
            });
        }
        try (Writer out = new BufferedWriter(new StandardOutput(command.out()), 1 << 16)) {
            return content.writeTo(out);
        } catch (IOException e) {
            return null;
        }
    }

    private Layout layout() {
        Layout standard = file == null && isForReading() ? StandardOutput.layout() : Layout.PLAIN;
        return (units == null ? standard : standard.with(units)).showing(shows, chosen());
    }

    private List<String> chosen() {
        return columns.stream().map(String::strip).toList();
    }

    private boolean isParquet() {
        return extension().equals("parquet");
    }

    private Format chosenFormat() {
        return Objects.requireNonNullElse(
                format,
                switch (extension()) {
                    case "csv" -> Format.CSV;
                    case "json" -> Format.JSON;
                    case "md", "markdown" -> Format.MARKDOWN;
                    default -> Format.TABLE;
                });
    }

    private String extension() {
        String name = file == null ? "" : file.toString().toLowerCase(Locale.ROOT);
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }
}
