package dev.jitlake.lab.tune;

import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Interval;
import dev.jitlake.lab.tune.search.Search;
import dev.jitlake.lab.tune.search.Trial;
import dev.jitlake.lab.tune.search.Verdict;
import dev.jitlake.lab.tune.survey.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An outcome in words, for the terminal and the page. */
final class Summary {
    private static final int SITES_ON_A_TERMINAL = 5;

    private final Outcome outcome;
    private final Verdict verdict;

    Summary(Outcome outcome) {
        this.outcome = outcome;
        verdict = outcome.verdict();
    }

    String text() {
        List<String> lines = new ArrayList<>(List.of(headline()));
        if (verdict.isConfirmed()) {
            lines.addAll(List.of("", "  " + outcome.program().pasted(verdict.winner()), ""));
            lines.add(outcome.program().advice(verdict.winner()));
        }
        lines.addAll(details());
        List<Site> sites = outcome.sites();
        if (sites != null && !sites.isEmpty()) {
            lines.addAll(List.of("", "Call sites that changed:"));
            sites.stream().limit(SITES_ON_A_TERMINAL).map(Summary::describe).forEach(lines::add);
        }
        return String.join("\n", lines) + "\n";
    }

    String headline() {
        Interval gain = verdict.gain();
        return gain == null || !verdict.isConfirmed()
                ? "Nothing was confirmed: keep the flags as they are."
                : "Confirmed: " + percent(gain.value()) + (outcome.isHigherBetter() ? " higher " : " lower ")
                        + outcome.measure() + " (" + bounds(gain) + ").";
    }

    List<String> details() {
        List<String> sentences = new ArrayList<>(List.of(ending()));
        Interval slowdown = verdict.slowdown();
        if (slowdown != null) {
            sentences.add("Its slowdown, by " + outcome.program().speedName() + ", was " + percent(slowdown.value())
                    + " (" + bounds(slowdown) + "); the limit is "
                    + percent(Objects.requireNonNull(outcome.options().maxSlowdown())) + ".");
        }
        if (!verdict.isConfirmed()) {
            sentences.add(reach(verdict.detectableGain(), verdict.detectableSlowdown()));
        } else if (outcome.sites() == null) {
            sentences.add("The winner was not recorded. The same command with a larger --budget adds its call sites.");
        } else if (outcome.sites().isEmpty()) {
            sentences.add("One recording of each side shows no call site that these flags changed.");
        }
        Set<Candidate> untried = new HashSet<>(outcome.space().moves());
        untried.removeAll(tried());
        if (!untried.isEmpty()) {
            sentences.add("The budget left " + untried.size() + " of the "
                    + outcome.space().moves().size() + " proposed changes untried.");
        }
        outcome.failures()
                .forEach((candidate, failure) ->
                        sentences.add("Never chosen: with " + candidate + ", the program " + failure + "."));
        return sentences;
    }

    private Set<Candidate> tried() {
        return outcome.trials().stream()
                .map(Trial::candidate)
                .filter(candidate -> !candidate.isDefault())
                .collect(toSet());
    }

    private String ending() {
        int tried = tried().size();
        if (tried == 0) {
            return verdict.ending() == Verdict.Ending.NO_FINALIST
                            && outcome.space().moves().isEmpty()
                    ? "No inlining limit binds in the recording, so there was no candidate to try."
                    : "The budget had no room for " + Search.FEWEST_RUNS
                            + " runs of the program, so nothing was tried.";
        }
        String best = "The best of " + Text.count(tried, "candidate") + ", " + verdict.finalist() + ",";
        String pairs = Text.count(verdict.pairs(), "pair") + " of fresh runs";
        Interval gain = verdict.gain();
        String gained = gain == null
                ? ""
                : best + " gained " + percent(gain.value()) + " in " + outcome.measure() + " (" + bounds(gain)
                        + ") over " + pairs;
        return switch (verdict.ending()) {
            case CONFIRMED ->
                "It was chosen from " + Text.count(tried, "candidate") + ", and then measured over " + pairs + ".";
            case NO_FINALIST ->
                "Of " + Text.count(tried, "candidate") + ", none did better than the " + Candidate.DEFAULT + ".";
            case FAILED -> best + " failed on a fresh run.";
            case OUT_OF_TIME -> best + " had time for only " + pairs + ", too few to judge it.";
            case NO_GAIN -> gained + ", so it may gain nothing.";
            case MAY_BE_SLOWER -> gained + ", but a slowdown above the limit was not ruled out.";
        };
    }

    private static String reach(@Nullable Double gain, @Nullable Double slowdown) {
        if (gain == null) {
            return "This budget was too short to detect a gain of any size.";
        }
        return "Four times in five, this budget would have detected "
                + (gain == 0 ? "any gain" : "a gain of " + percent(gain))
                + (slowdown == null ? "" : ", and at equal speed ruled out a slowdown of " + percent(slowdown)) + ".";
    }

    private static String describe(Site site) {
        boolean isNew = site.winnerInlines() > site.defaultInlines();
        return Text.visible("  " + site.callee() + (site.calleeBytes() == null ? "" : " (" + site.calleeBytes() + " B)")
                + " in " + site.caller() + (site.callOffset() == null ? "" : " @" + site.callOffset()) + ", "
                + site.compiler() + ": " + (isNew ? "now inlined, was '" : "now '") + site.reason() + "'");
    }

    private static String bounds(Interval interval) {
        return "95% interval " + percent(interval.low()) + " to " + percent(interval.high());
    }

    /** A small figure gets a second decimal, since it may lie close to zero or to the limit. */
    static String percent(double fraction) {
        return String.format(Locale.ROOT, Math.abs(fraction) < 0.02 ? "%.2f%%" : "%.1f%%", 100 * fraction);
    }
}
