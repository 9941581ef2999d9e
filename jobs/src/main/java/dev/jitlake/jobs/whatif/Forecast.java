package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.whatif.Ranges.Validated;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What may be shown of a replay's sums: a figure only with a range that reruns have confirmed, and else the reason. */
record Forecast(Estimate inlines, Estimate codeBytes, Estimate jitTimeNs, List<Note> notes) {
    static final Parameter UNVALIDATED = new Parameter(
            "unvalidated",
            "hide|show",
            "hide",
            "With show, a figure that has no range is given too. That is for testing the replay, not for quoting.");

    /** A smaller gap in the lake is not worth a note. */
    private static final double NOTABLE_SHARE = 0.02;

    /**
     * The sums of a replay.
     *
     * @param over "methods" if they are over the methods that a rerun compiled too, else "totals"
     * @param n how many compilations they are over
     * @param isMeasured whether the lake has the real run
     */
    record Sums(
            Settings settings,
            Group group,
            Change change,
            Total total,
            String over,
            long n,
            Cost observed,
            Cost predicted,
            boolean isMeasured) {
        double unknownShare() {
            return total.bodiesMissingShare() + stacksUnknownShare();
        }

        double stacksUnknownShare() {
            return settings.jdk() >= Settings.C1_FLAGS_SINCE ? total.stacksUnknownShare() : 0;
        }
    }

    static Forecast of(Sums sums, Map<String, Object> parameters) {
        Cost predicted = sums.predicted;
        Validated validated = Ranges.find(sums);
        Note obstacle = validated == null ? unvalidated(sums) : outside(sums, validated);
        double inlines = Double.NaN;
        double code = Double.NaN;
        if (validated != null && obstacle == null) {
            double ratio = predicted.inlines() / sums.observed.inlines();
            double change = Ranges.change(ratio, sums.unknownShare());
            inlines = Ranges.ifUseful(validated.inlines().at(change), ratio);
            code = Ranges.ifUseful(validated.code().at(change), predicted.codeBytes() / sums.observed.codeBytes());
            if (Double.isNaN(inlines) || (Double.isNaN(code) && !Double.isNaN(predicted.codeBytes()))) {
                String measure = !Double.isNaN(inlines) ? "code size" : !Double.isNaN(code) ? "inlines" : "figure";
                obstacle = withheld("no-useful-range", sums, measure, "reruns land too far from such a prediction");
            }
        }
        boolean shows = "show".equals(parameters.get(UNVALIDATED.name()));
        List<Note> notes = new ArrayList<>();
        if (obstacle != null && !shows) {
            notes.add(obstacle);
        }
        if (shows) {
            notes.add(
                    Note.of("unvalidated-shown", "A figure without a range has not been validated; do not quote it."));
        }
        notes.addAll(gaps(sums));
        return new Forecast(
                estimate(predicted.inlines(), inlines, shows),
                estimate(predicted.codeBytes(), code, shows),
                estimate(predicted.knownTimeNs(), Double.NaN, shows),
                notes);
    }

    boolean isValidated() {
        return inlines.hasRange() && codeBytes.hasRange();
    }

    /** The commands that measure what a replay would predict. */
    static String capture(Sums sums, String options) {
        String sweep = "--sweep " + sums.change.flag().text + "=" + sums.settings.value(sums.change.flag()) + ","
                + sums.change.value() + options + " --out DIR";
        return "jitlake capture hotspot "
                + ("forced".equals(sums.group.regime())
                        ? "--jar JAR --compiler " + sums.group.compiler() + " " + sweep
                        : sweep + " -- COMMAND");
    }

    private static Estimate estimate(double value, double margin, boolean showsUnvalidated) {
        return Double.isNaN(margin) && !showsUnvalidated ? Estimate.NONE : Estimate.of(value, margin);
    }

    private static Note unvalidated(Sums sums) {
        String conditions = sums.settings.conditions();
        return withheld(
                        "not-validated",
                        sums,
                        "figure",
                        "no range has been validated for this flag on JDK " + sums.settings.jdk() + " in the regime "
                                + Objects.toString(sums.group.regime(), "unknown")
                                + (conditions.isEmpty() ? "" : " with " + conditions))
                .with("jdk", sums.settings.jdk())
                .with("conditions", conditions);
    }

    private static @Nullable Note outside(Sums sums, Validated validated) {
        if (sums.group.compiler().equals("c2") && sums.total.recorded.counted == 0) {
            String why = "the rows lack the inputs of C2's rules, which 'jitlake ingest --refresh' adds";
            return withheld("inputs-missing", sums, "figure", why);
        } else if (sums.change.value() < validated.low() || sums.change.value() > validated.high()) {
            String why = "ranges were validated for values from " + validated.low() + " to " + validated.high();
            return withheld("value-not-validated", sums, "figure", why)
                    .with("low", validated.low())
                    .with("high", validated.high());
        } else if (sums.n < validated.fewest()) {
            String why = "ranges were validated over " + validated.fewest() + " compilations or more";
            return withheld("too-few-compilations", sums, "figure", why).with("fewest", validated.fewest());
        }
        return null;
    }

    private static Note withheld(String code, Sums sums, String measure, String why) {
        Group group = sums.group;
        String capture = capture(sums, "forced".equals(group.regime()) ? "" : " --repeat 3");
        return Note.of(
                        code,
                        "No " + measure + " for " + sums.change.flag().text + "=" + sums.change.value() + " at tier "
                                + Objects.toString(group.tier(), "unknown") + ": " + why + "."
                                + (sums.isMeasured
                                        ? ""
                                        : " To measure it: '" + capture + "', then 'jitlake run sweep'."))
                .with("flag", sums.change.flag().text)
                .with("value", sums.change.value())
                .with("capture", capture);
    }

    /** What the lake lacks, and how to add it. */
    private static List<Note> gaps(Sums sums) {
        List<Note> notes = new ArrayList<>();
        if (sums.total.bodiesMissingShare() > NOTABLE_SHARE && "forced".equals(sums.group.regime())) {
            notes.add(Note.of(
                            "bodies-missing",
                            "Callees whose bodies are missing widen the range. Add a capture of what the target calls, such as"
                                    + " java.base, with the same JDK, compiler and flags.")
                    .with("compiler", sums.group.compiler()));
        }
        if (sums.stacksUnknownShare() > NOTABLE_SHARE) {
            notes.add(Note.of(
                            "stacks-unknown",
                            "Callees whose stack size is unknown widen the range. Ingest again with --classpath (jars, folders, jrt).")
                    .with("option", "--classpath"));
        }
        if (Double.isNaN(sums.predicted.codeBytes())) {
            notes.add(Note.of(
                            "no-cost-model",
                            "Code size is NULL where there is no cost model, which needs 30 compilations.")
                    .with("needed", 30));
        }
        return notes;
    }
}
