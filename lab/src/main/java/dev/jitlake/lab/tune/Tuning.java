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
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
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

    /** For this process to start, and to write the results. */
    private static final double OWN_SECONDS = 1.5;

    private final TuneOptions options;
    private final Program program;
    private final Journal journal;
    private final Progress progress;
    private final Survey survey;

    /** @param lakeSeconds what the recording and its questions took; 0 if they were given up */
    private record Proposal(Space space, double lakeSeconds) {}

    private Tuning(TuneOptions options, Program program, Journal journal, Consumer<String> lines) {
        this.options = options;
        this.program = program;
        this.journal = journal;
        progress = new Progress(journal, options.budgetSeconds(), lines);
        survey = new Survey(program, options.goal(), options.out());
    }

    /** Tunes or resumes, writes the result and the page, and returns the answer for a terminal. */
    public static String run(TuneOptions options, Supplier<Program> command, Consumer<String> progress) {
        long started = System.nanoTime();
        Program program = command.get();
        try (Journal journal =
                Journal.open(options.out(), settings(options, program), options.budgetSeconds(), started)) {
            Outcome outcome = new Tuning(options, program, journal, progress).outcome();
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
        }
        Trials trials = new Trials(program, journal, progress);
        Trial first = firstRun(trials);
        Proposal proposal = journal.replay(Journal.SURVEY, Proposal.class)
                .orElseGet(() -> journal.add(Journal.SURVEY, survey(first)));
        Space space = proposal.space();
        // Recording the winner takes about as long as recording the default did.
        trials.reserve(OWN_SECONDS + proposal.lakeSeconds());
        Verdict verdict = Search.run(trials, first, space, options.maxSlowdown(), journal.seed());
        // This entry keeps a larger budget from reopening the search.
        if (journal.replay("verdict", Verdict.class).isPresent()) {
            progress.warn("this tuning had finished, and its verdict stands. For a new one, give --out another folder;"
                    + " each has its own chance of a false gain");
        } else {
            journal.add("verdict", verdict);
        }
        List<Site> sites = verdict.isConfirmed() ? explain(verdict.winner()) : List.of();
        return new Outcome(options, program, space, verdict, trials.all(), sites, journal.now());
    }

    /** Where the budget looks tight, a second run tells whether the first was only cold. Returns the quicker. */
    private Trial firstRun(Trials trials) {
        Trial first = trials.run(Stage.START, Candidate.DEFAULT, FIRST_RUN_SHARE * journal.budget() + OWN_SECONDS);
        if (first.reading() != null && 2 * leastBudget(first) > journal.budget()) {
            Trial second = trials.run(Stage.START, Candidate.DEFAULT, journal.now() + first.seconds());
            first = second.reading() == null ? first : second;
        }
        if (first.reading() == null || leastBudget(first) > journal.budget()) {
            String more = first.reading() == null ? "more than " : "";
            throw new UsageException("--budget is too small: a trial takes " + more + Text.decimals(first.seconds(), 1)
                    + " s, so the " + Search.FEWEST_RUNS + " of the shortest tuning take " + more
                    + (long) Math.ceil(leastBudget(first)) + " s. Give several times that, or shorten the program");
        }
        return first;
    }

    private static double leastBudget(Trial first) {
        return Search.FEWEST_RUNS * first.seconds() + OWN_SECONDS;
    }

    private Proposal survey(Trial first) {
        double seconds = Math.min(SURVEY_SHARE * journal.budget(), (journal.budget() - leastBudget(first)) / 2);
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
        return new Proposal(chosen, space.isPresent() ? journal.clock() - journal.now() : 0);
    }

    private @Nullable List<Site> explain(Candidate winner) {
        return journal.replay("sites", Site[].class)
                .or(() -> {
                    progress.say("recording the winner, to see which calls it changed");
                    double seconds = journal.budget() - OWN_SECONDS - journal.clock();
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
