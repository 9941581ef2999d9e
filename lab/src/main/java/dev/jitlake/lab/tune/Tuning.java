package dev.jitlake.lab.tune;

import dev.jitlake.capture.files.Digests;
import dev.jitlake.jobs.output.Failures;
import dev.jitlake.jobs.output.OutputFile;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lab.tune.program.Program;
import dev.jitlake.lab.tune.program.RunFailure;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Search;
import dev.jitlake.lab.tune.search.Space;
import dev.jitlake.lab.tune.search.Stage;
import dev.jitlake.lab.tune.search.Trial;
import dev.jitlake.lab.tune.search.Verdict;
import dev.jitlake.lab.tune.survey.Site;
import dev.jitlake.lab.tune.survey.Survey;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a program through a first run, the survey, the search and the explanation, within one budget. */
public final class Tuning {
    private static final String RESULT = "tune.json";
    private static final String PAGE = "tune.html";

    /** Shares of the budget: the most for the first run and for the survey, and how much of that may go to screening. */
    private static final double FIRST_RUN_SHARE = 0.2;

    private static final double SURVEY_SHARE = 0.3;
    private static final double SCREENING_SHARE = 0.08;

    /** A recording takes about so many plain runs, and a lake these seconds more. */
    private static final double RUNS_PER_RECORDING = 2;

    private static final double LAKE_SECONDS = 2;

    /** To end the last child, write the results and exit takes at most these seconds, and so many start-ups more. */
    private static final double CLOSING_SECONDS = 1;

    private static final double START_UPS_TO_CLOSE = 1.5;

    private final TuneOptions options;
    private final Program program;
    private final Journal journal;
    private final Progress progress;
    private final Survey survey;
    private final double closingSeconds;

    /** @param reservedSeconds the end of the budget, which is for recording the winner and for closing */
    private record Proposal(Space space, double reservedSeconds) {}

    /** @param startUpSeconds what this process took to start, which tells how slow the machine is */
    private Tuning(
            TuneOptions options, Program program, Journal journal, Consumer<String> lines, double startUpSeconds) {
        closingSeconds = CLOSING_SECONDS + START_UPS_TO_CLOSE * startUpSeconds;
        this.options = options;
        this.program = program;
        this.journal = journal;
        progress = new Progress(journal, options.budgetSeconds(), lines);
        survey = new Survey(program, options.goal(), options.out());
    }

    /**
     * Tunes or resumes, writes the result and the page, and returns the answer for a terminal.
     *
     * @param startUp what the caller has already spent of the budget
     */
    public static String run(
            TuneOptions options, Duration startUp, Supplier<Program> command, Consumer<String> progress) {
        long started = System.nanoTime() - startUp.toNanos();
        Program program = command.get();
        try (Journal journal =
                Journal.open(options.out(), settings(options, program), options.budgetSeconds(), started)) {
            Outcome outcome = new Tuning(options, program, journal, progress, startUp.toMillis() / 1e3).outcome();
            OutputFile.write(options.out().resolve(RESULT), file -> Files.writeString(file, TuneJson.of(outcome)));
            OutputFile.write(options.out().resolve(PAGE), file -> Files.writeString(file, new Page(outcome).html()));
            return new Summary(outcome).text() + "\nEvery trial: "
                    + options.out().resolve(PAGE);
        } catch (IOException e) {
            throw cannotWrite(options, e);
        } catch (UncheckedIOException e) {
            throw cannotWrite(options, Objects.requireNonNull(e.getCause()));
        }
    }

    private static JitlakeException cannotWrite(TuneOptions options, IOException e) {
        return new JitlakeException("cannot tune into " + options.out() + ": " + JitlakeException.causeOf(e), e);
    }

    static JitlakeException interrupted(InterruptedException e) {
        Thread.currentThread().interrupt();
        return new JitlakeException("interrupted; the same command resumes the tuning", e);
    }

    /** What a resumed tuning must repeat. The budget may change. */
    private static Map<String, String> settings(TuneOptions options, Program program) {
        Map<String, String> settings = new TreeMap<>(program.workload().settings());
        // These follow from the goal.
        settings.keySet().removeAll(List.of("--record", "--no-samples"));
        settings.put("--goal", options.goal().toString());
        settings.put("--max-slowdown", String.valueOf(options.maxSlowdown()));
        settings.put("--metric or --better", Digests.of(String.valueOf(options.metric())));
        return settings;
    }

    private Outcome outcome() throws IOException {
        if (journal.isReplaying()) {
            progress.say("resuming");
        } else {
            survey.forget();
            Files.deleteIfExists(options.out().resolve(RESULT));
            Files.deleteIfExists(options.out().resolve(PAGE));
        }
        Trials trials = new Trials(program, journal, progress);
        Trial first = firstRun(trials);
        if (!journal.isReplaying() && (first.reading() == null || leastBudget(first) > journal.budget())) {
            return tooShort(first, trials);
        }
        Proposal proposal = journal.replay(Journal.SURVEY, Proposal.class)
                .orElseGet(() -> journal.add(Journal.SURVEY, survey(first)));
        Space space = proposal.space();
        trials.reserve(proposal.reservedSeconds());
        Verdict verdict = Search.run(trials, first, space, options.maxSlowdown(), journal.seed());
        // This entry keeps a larger budget from reopening the search.
        if (journal.replay("verdict", Verdict.class).isPresent()) {
            progress.warn("this tuning had finished, and its verdict stands. For a new one, give --out another folder;"
                    + " each has its own chance of a false gain");
        } else {
            journal.add("verdict", verdict);
        }
        List<Site> sites = verdict.isConfirmed() ? explain(verdict.winner(), first) : List.of();
        survey.deleteTraces();
        return new Outcome(options, program, space, verdict, trials.all(), sites, journal.now());
    }

    /** Where the budget looks tight, a second run tells whether the first was only cold. Returns the quicker. */
    private Trial firstRun(Trials trials) {
        Trial first = trials.run(Stage.START, Candidate.DEFAULT, journal.clock() + FIRST_RUN_SHARE * journal.budget());
        if (first.reading() != null && 2 * Search.FEWEST_RUNS * first.seconds() > journal.budget()) {
            Trial second = trials.run(Stage.START, Candidate.DEFAULT, journal.now() + first.seconds());
            first = second.reading() == null ? first : second;
        }
        return first;
    }

    private double leastBudget(Trial first) {
        return Search.FEWEST_RUNS * first.seconds() + closingSeconds;
    }

    /** The journal does not get this verdict, so that a larger budget starts afresh. */
    private Outcome tooShort(Trial first, Trials trials) {
        String more = first.reading() == null ? "more than " : "";
        progress.warn("--budget is too small: a trial takes " + more + Text.decimals(first.seconds(), 1) + " s, so the "
                + Search.FEWEST_RUNS + " of the shortest tuning take " + more + (long) Math.ceil(leastBudget(first))
                + " s. Give several times that, or shorten the program");
        Verdict verdict = new Verdict(Verdict.Ending.OUT_OF_TIME, Candidate.DEFAULT, 0, null, null, null, null);
        return new Outcome(
                options, program, new Space(List.of(), Map.of()), verdict, trials.all(), List.of(), journal.now());
    }

    /** The most that a recording may take from now on: half of what the shortest search leaves. */
    private double spareForRecording(Trial first) {
        return Math.max(0, journal.budget() - journal.clock() - leastBudget(first)) / 2;
    }

    private Proposal survey(Trial first) {
        double seconds = Math.min(SURVEY_SHARE * journal.budget(), spareForRecording(first));
        Optional<Space> space = Optional.empty();
        if (seconds < RUNS_PER_RECORDING * first.seconds() + LAKE_SECONDS) {
            progress.warn("the budget has no room for a recording, so no lake chooses the candidates");
        } else {
            progress.say("recording the program, to see which limits bind");
            space = within(
                    seconds,
                    "no lake chooses the candidates",
                    () -> survey.propose(first.seconds(), SCREENING_SHARE * journal.budget()));
        }
        Space chosen = space.orElseGet(survey::proposeBlindly);
        progress.say(Text.count(chosen.moves().size(), "change") + " to try");
        // Recording the winner takes about as long as recording the default did.
        double recording = space.isPresent() ? journal.clock() - journal.now() : 0;
        return new Proposal(chosen, closingSeconds + Math.min(recording, spareForRecording(first)));
    }

    private @Nullable List<Site> explain(Candidate winner, Trial first) {
        return journal.replay("sites", Site[].class)
                .or(() -> {
                    double seconds = journal.budget() - closingSeconds - journal.clock();
                    if (seconds < first.seconds()) {
                        return Optional.empty();
                    }
                    progress.say("recording the winner, to see which calls it changed");
                    return within(seconds, "the call sites are unknown", () -> survey.explain(winner))
                            .map(sites -> journal.add("sites", sites.toArray(Site[]::new)));
                })
                .map(List::of)
                .orElse(null);
    }

    /** Gives up on work with the lake that fails or takes too long, since the trials can do without it. */
    private <T> Optional<T> within(double seconds, String consequence, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "survey");
        thread.setDaemon(true);
        thread.start();
        try {
            return Optional.of(task.get((long) (seconds * 1e3), TimeUnit.MILLISECONDS));
        } catch (TimeoutException e) {
            progress.warn("the recording took more time than the budget has for it, so " + consequence);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            if (cause instanceof InterruptedException stopped) {
                throw interrupted(stopped);
            }
            String why =
                    cause instanceof RunFailure ? cause.getMessage() : Failures.describe(cause == null ? e : cause);
            progress.warn("the recording failed (" + Text.visible(String.valueOf(why)) + "), so " + consequence);
        } catch (InterruptedException e) {
            throw interrupted(e);
        } finally {
            task.cancel(true);
        }
        return Optional.empty();
    }
}
