package dev.jitlake.jobs.whatif;

import java.util.ArrayList;
import java.util.List;

/** What the reader of a prediction must know. */
final class Caveats {
    private Caveats() {}

    static List<String> of(Settings settings, Group group, Change change, Total total) {
        List<String> notes = new ArrayList<>();
        if (total.targets.size() > 1) {
            notes.add("A row adds up " + total.targets.size() + " targets. Choose one, as with --where target="
                    + total.targets.iterator().next() + "; the others still lend their bodies.");
        }
        Validation.doubt(settings, group, change, total).ifPresent(doubt -> notes.add("Not validated: " + doubt + "."));
        notes.addAll(gaps(settings, total));
        if (Double.isNaN(total.predicted.codeBytes()) || Double.isNaN(total.predicted.jitTimeNs())) {
            notes.add(
                    "A prediction is NULL where there is no cost model, which needs 30 compilations and, for times, JFR.");
        }
        if (!"forced".equals(group.regime())) {
            notes.add("The prediction is for the recorded compilations and profiles. A program that is run again also"
                    + " compiles other methods, and in another order.");
        }
        return notes;
    }

    /** What the lake lacks, and how to add it. */
    static List<String> gaps(Settings settings, Total total) {
        List<String> notes = new ArrayList<>();
        if (total.bodiesMissingShare() > Validation.MAX_UNKNOWN_SHARE) {
            notes.add(
                    "A callee whose body is missing counts as calling nothing, which lowers a prediction."
                            + " Add a capture of what the target calls, such as java.base, with the same JDK, compiler and flags.");
        }
        if (total.stacksUnknownShare() > Validation.MAX_UNKNOWN_SHARE && settings.jdk() >= Settings.C1_FLAGS_SINCE) {
            notes.add("A callee whose stack size is unknown counts as within C1's limit, which raises a"
                    + " prediction. Ingest again with --classpath (jars, folders, jrt).");
        }
        return notes;
    }
}
