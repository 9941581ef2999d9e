package dev.jitlake.report.nightly;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.compare.NoPreviousException;
import dev.jitlake.jobs.gate.Verdict;
import dev.jitlake.jobs.output.Failures;
import dev.jitlake.jobs.output.Format;
import dev.jitlake.jobs.output.OutputFile;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.report.Report;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The steps of one night. All its results come from one snapshot, and a job that fails stops no other. */
public final class Nightly {
    private static final String REPORT = "report.html";

    private final Lake lake;
    private final SummaryFiles summaryFiles;
    private final LocalDate date;
    private final Path dated;
    private final boolean compacts;
    private final Outputs outputs;
    private final Summary summary;
    private final Consumer<String> progress;

    /**
     * Prepares a night.
     *
     * @param out the folder that holds a folder for each date, and a copy of the latest summary
     * @param progress takes a line for each step
     */
    public Nightly(Lake lake, Path out, LocalDate date, boolean compacts, Outputs outputs, Consumer<String> progress) {
        this.lake = lake;
        this.summaryFiles = SummaryFiles.in(out, date);
        this.date = date;
        this.dated = out.resolve(LabelValues.DATE + "=" + date);
        this.compacts = compacts;
        this.outputs = outputs;
        this.summary = new Summary(lake.location(), date);
        this.progress = progress;
    }

    /** Runs the steps. If the ingest fails nothing follows it, as the results would pass for tonight's. */
    public Summary run(Supplier<Ingested> ingest, Supplier<Analysis> open) {
        // First, so that a night that is killed leaves "running" and not the success of an earlier attempt.
        summaryFiles.write(summary.toJson());
        if (step("clear", this::clear) && step("ingest", () -> summary.ingested(ingest.get()))) {
            if (compacts) {
                step("compaction", () -> summary.compacted(Compaction.run(lake)));
            }
            step("open", () -> {
                try (Analysis analysis = open.get()) {
                    answer(analysis);
                }
            });
        }
        summary.finish();
        summaryFiles.write(summary.toJson());
        progress.accept("Status " + Column.textOf(summary.status()) + "; see " + summaryFiles.dated());
        return summary;
    }

    /** An earlier attempt's file must not stand in for a step that fails now. */
    private void clear() {
        try {
            Files.deleteIfExists(dated.resolve(REPORT));
            for (Outputs.Task task : outputs.tasks()) {
                Files.deleteIfExists(dated.resolve(fileOf(task)));
            }
        } catch (IOException e) {
            throw new JitlakeException(dated + ": cannot delete earlier results: " + JitlakeException.causeOf(e), e);
        }
    }

    private void answer(Analysis analysis) {
        summary.opened(analysis.version());
        for (Outputs.Task task : outputs.tasks()) {
            step("job " + task.name(), () -> write(analysis, task, analysis.stream(task.job(), task.parameters())));
        }
        step("report", () -> {
            Report report = report(analysis);
            report.write(dated.resolve(REPORT));
            summary.reported(REPORT, report.headlines());
            progress.accept("Wrote the report to " + dated.resolve(REPORT));
        });
        if (outputs.gate().isSet()) {
            step("gate", () -> judge(analysis));
        }
    }

    /** Without a comparison, if there is nothing to compare yet. */
    private Report report(Analysis analysis) {
        try {
            return Report.of(analysis, outputs.comparison());
        } catch (NoPreviousException e) {
            postpone(e);
            return Report.of(analysis);
        }
    }

    private void judge(Analysis analysis) {
        Map<String, String> sides = outputs.gateParameters();
        List<String> staleness = staleness(analysis, sides.getOrDefault("head", ""));
        Verdict verdict;
        try {
            sides = LabelValues.resolved(sides, analysis);
            verdict = outputs.gate().judge(analysis, sides).and(staleness);
        } catch (NoPreviousException e) {
            if (staleness.isEmpty()) {
                throw e;
            }
            verdict = new Verdict(0, staleness);
        }
        outputs.gate().describe(verdict).forEach(progress);
        summary.judged(verdict, sides);
    }

    /** A failure if tonight brought no run. When captures stop coming, the last nights would pass the gate for ever. */
    private List<String> staleness(Analysis analysis, String given) {
        if (!Selection.split(given).contains(LabelValues.DATE + "=" + LabelValues.LATEST)) {
            return List.of();
        }
        String head = LabelValues.resolved(given, ComparedRun.allOf(analysis));
        boolean hasNewRun = ComparedRun.allOf(
                        analysis.where(Selection.split(head).toArray(String[]::new)))
                .stream()
                .anyMatch(run -> date.toString().equals(run.setting(LabelValues.DATE))
                        || !run.ingested().isBefore(date.atStartOfDay().toInstant(ZoneOffset.UTC)));
        return hasNewRun ? List.of() : List.of("No run came on " + date + ": the head is still " + head + ".");
    }

    private void postpone(NoPreviousException cause) {
        String note = "Nothing to compare: " + cause.getMessage() + ".";
        if (summary.noted(note)) {
            progress.accept(note);
        }
    }

    private void write(Analysis analysis, Outputs.Task task, Result answer) {
        Path file = dated.resolve(fileOf(task));
        long rows = OutputFile.write(file, draft -> {
            if (outputs.format() == Outputs.FileFormat.PARQUET) {
                return analysis.writeParquet(answer, draft);
            }
            try (Writer text = Files.newBufferedWriter(draft)) {
                return Format.CSV.write(answer.rows(), text);
            }
        });
        summary.answered(task.name(), fileOf(task), rows, answer.notes(rows));
        progress.accept("Wrote " + Text.count(rows, "row") + " to " + file);
    }

    private String fileOf(Outputs.Task task) {
        return task.name() + "." + Column.textOf(outputs.format());
    }

    private boolean step(String name, Runnable action) {
        try {
            action.run();
            return true;
        } catch (NoPreviousException e) {
            postpone(e);
            return false;
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            summary.failed(name, e);
            progress.accept("jitlake: " + name + ": " + Failures.describe(e));
            return false;
        }
    }
}
