package dev.jitlake.lab.tune;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.lab.tune.program.Launch;
import dev.jitlake.lab.tune.program.Program;
import dev.jitlake.lab.tune.program.RunFailure;
import dev.jitlake.lab.tune.search.Bench;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import dev.jitlake.lab.tune.search.Stage;
import dev.jitlake.lab.tune.search.Trial;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The bench of a real program. It takes a trial from the journal if it is there, and else runs it and adds it. */
final class Trials implements Bench {
    private static final String STEP = "trial";

    /** A run hangs if it takes so many times the default's longest, and some seconds more. */
    private static final double CANDIDATE_PATIENCE = 4;

    private static final double DEFAULT_PATIENCE = 10;

    private final Program program;
    private final Journal journal;
    private final Progress progress;
    private final List<Trial> all = new ArrayList<>();
    private double longestDefault;
    private double reserved;

    Trials(Program program, Journal journal, Progress progress) {
        this.program = program;
        this.journal = journal;
        this.progress = progress;
    }

    List<Trial> all() {
        return all;
    }

    /** Keeps the end of the budget free of trials. */
    void reserve(double seconds) {
        reserved = seconds;
    }

    @Override
    public double now() {
        return journal.now();
    }

    @Override
    public double end() {
        return journal.budget() - reserved;
    }

    @Override
    public Trial run(Stage stage, Candidate candidate, double deadline) {
        Trial trial = journal.replay(STEP, Trial.class).orElseGet(() -> live(stage, candidate, deadline));
        if (trial.stage() != stage || !candidate.equals(trial.candidate())) {
            throw journal.outOfStep();
        } else if (candidate.isDefault()) {
            longestDefault = Math.max(longestDefault, trial.seconds());
        }
        all.add(trial);
        return trial;
    }

    private Trial live(Stage stage, Candidate candidate, double deadline) {
        double start = journal.clock();
        double patience = candidate.isDefault() ? DEFAULT_PATIENCE : CANDIDATE_PATIENCE;
        double hangsAfter = stage == Stage.START ? Double.POSITIVE_INFINITY : patience * (longestDefault + 1);
        Reading reading = null;
        String failure = null;
        try (Launch launch = new Launch(Math.min(hangsAfter, deadline - start), progress::warn)) {
            try {
                reading = program.measure(candidate, launch);
            } catch (RunFailure e) {
                failure = e.getMessage();
            } catch (TimeoutException e) {
                failure = hangsAfter < deadline - start
                        ? "hung, and was stopped after " + Math.round(hangsAfter) + " s"
                        : null;
            }
            report(candidate, failure, launch);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw Tuning.interrupted(e);
        }
        Trial trial = new Trial(stage, candidate, journal.clock() - start, reading, failure);
        journal.add(STEP, trial);
        progress.ran(trial, all.size() + 1);
        return trial;
    }

    private void report(Candidate candidate, @Nullable String failure, Launch launch) throws IOException {
        if (failure != null && candidate.isDefault()) {
            throw new JitlakeException("with no flag changed, the program " + failure + launch.lastWords());
        } else if (failure != null) {
            progress.warn(Text.visibleLines("with " + candidate + ", the program " + failure + launch.lastWords()));
        }
    }
}
