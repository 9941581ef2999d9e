package dev.jitlake.cli.ingest;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.IngestSummary.FileResult;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Runs an ingest with a progress bar, and prints its closing summary. */
public final class IngestDisplay {
    /** Per status; the rest is in the table {@code files}. Rejected files are all listed. */
    private static final int MAX_LISTED = 10;

    private IngestDisplay() {}

    public static IngestSummary ingest(LakeCommand command, IngestOptions options, List<String> paths) {
        return ingest(command, options, paths, summary -> true);
    }

    /** With a summary only if a file was rejected. */
    public static IngestSummary ingestQuietly(LakeCommand command, IngestOptions options, List<String> paths) {
        return ingest(command, options, paths, summary -> summary.any(FileStatus.REJECTED));
    }

    private static IngestSummary ingest(
            LakeCommand command, IngestOptions options, List<String> paths, Predicate<IngestSummary> isTold) {
        long start = System.nanoTime();
        IngestSummary summary;
        if (TerminalProgress.isWanted()) {
            try (TerminalProgress progress = new TerminalProgress()) {
                summary = command.ingest(options.withProgress(progress), paths);
            }
        } else {
            summary = command.ingest(options, paths);
        }
        if (!isTold.test(summary)) {
            return summary;
        }
        for (String line : lines(summary, command.lake(), (System.nanoTime() - start) / 1e9)) {
            // Names and messages come from the files, and must not steer the terminal.
            command.err().println(line.replaceAll("\\p{Cc}", "?"));
        }
        return summary;
    }

    private static List<String> lines(IngestSummary summary, Lake lake, double seconds) {
        List<String> lines = new ArrayList<>();
        if (summary.runsAdded() + summary.runsReplaced() == 0) {
            lines.add("No new runs for " + lake.location());
        } else {
            lines.add(String.format(
                    Locale.ROOT,
                    "Added %s%s to %s: %s from %,.1f MB in %.1f s",
                    Text.count(summary.runsAdded(), "run"),
                    summary.runsReplaced() == 0 ? "" : " (and replaced " + summary.runsReplaced() + ")",
                    lake.location(),
                    contents(summary),
                    summary.bytesRead() / 1e6,
                    seconds));
        }
        List<String> counts = new ArrayList<>();
        for (FileStatus status : FileStatus.values()) {
            counts.add(summary.count(status) + " " + Column.textOf(status));
        }
        lines.add("Files: " + String.join(", ", counts) + ", "
                + summary.unchanged().size() + " unchanged");
        for (FileStatus status : List.of(FileStatus.REJECTED, FileStatus.PARTIAL, FileStatus.SKIPPED, FileStatus.OK)) {
            list(summary.files(), status, status == FileStatus.OK ? "note" : Column.textOf(status), lines);
        }
        list(summary.unchanged(), FileStatus.REJECTED, "rejected before", lines);
        list(summary.unchanged(), FileStatus.PARTIAL, "partial before", lines);
        summary.notes().stream().limit(MAX_LISTED).forEach(note -> lines.add("  note: " + note));
        if (summary.notes().size() > MAX_LISTED) {
            lines.add(more(summary.notes().size() - MAX_LISTED));
        }
        return lines;
    }

    private static String contents(IngestSummary summary) {
        long compilations = summary.rows().getOrDefault(Table.COMPILATIONS, 0L);
        long cases = summary.rows().getOrDefault(Table.BENCHMARKS, 0L);
        String compiled = Text.count(compilations, "compilation");
        String decided = Text.count(summary.rows().getOrDefault(Table.INLINES, 0L), "inline decision");
        if (cases == 0) {
            return compiled + " and " + decided;
        }
        return (compilations == 0 ? "" : compiled + ", " + decided + " and ") + Text.count(cases, "benchmark case");
    }

    private static void list(List<FileResult> files, FileStatus status, String heading, List<String> lines) {
        int count = 0;
        for (FileResult file : files) {
            if (file.status() == status
                    && file.message() != null
                    && (++count <= MAX_LISTED || status == FileStatus.REJECTED)) {
                lines.add("  " + heading + ": " + file.name() + ": " + file.message());
            }
        }
        if (count > MAX_LISTED && status != FileStatus.REJECTED) {
            lines.add(more(count - MAX_LISTED));
        }
    }

    private static String more(int count) {
        return "  ... and " + count + " more; see: jitlake sql \"SELECT path, member, status, message FROM files\"";
    }
}
