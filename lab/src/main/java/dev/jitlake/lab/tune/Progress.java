package dev.jitlake.lab.tune;

import dev.jitlake.lab.tune.search.Stage;
import dev.jitlake.lab.tune.search.Trial;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** A line as each stage begins and some in between, with the time spent. None shows how a confirmation is going. */
final class Progress {
    private static final double LEAST_PAUSE_SECONDS = 5;
    private static final int MOST_LINES = 60;

    private final Journal journal;
    private final double budget;
    private final Consumer<String> lines;
    private final Set<String> warned = new HashSet<>();
    private Stage stage = Stage.CONFIRM;
    private double lastLine;

    Progress(Journal journal, double budget, Consumer<String> lines) {
        this.budget = budget;
        this.journal = journal;
        this.lines = lines;
    }

    void say(String text) {
        lastLine = journal.clock();
        lines.accept("[" + minutes(lastLine) + "/" + minutes(budget) + "] " + text);
    }

    void ran(Trial trial, int number) {
        double pause = Math.max(LEAST_PAUSE_SECONDS, budget / MOST_LINES);
        if (trial.stage() != stage || journal.clock() - lastLine >= pause) {
            stage = trial.stage();
            say(String.format(
                    Locale.ROOT,
                    "%s, trial %d: %s%s",
                    stage,
                    number,
                    trial.candidate(),
                    stage == Stage.CONFIRM ? "" : String.format(Locale.ROOT, ", %.1f s", trial.seconds())));
        }
    }

    /** Once, though every run may give cause. */
    void warn(String warning) {
        if (warned.add(warning)) {
            lines.accept("jitlake: warning: " + warning);
        }
    }

    static String minutes(double seconds) {
        long whole = Math.round(seconds);
        return String.format(Locale.ROOT, "%d:%02d", whole / 60, whole % 60);
    }
}
