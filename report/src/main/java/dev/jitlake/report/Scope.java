package dev.jitlake.report;

import dev.jitlake.jobs.compare.SweepBaseline;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.views.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The runs that a report's findings, charts and tables describe. Both sides of a comparison, or all values of a sweep,
 * would blend into figures that hold for no compiler, and would count each method several times.
 *
 * @param notes what was left out
 */
record Scope(Facts facts, List<Note> notes) {
    static Scope of(Facts whole, Map<String, String> comparison) {
        List<Note> notes = new ArrayList<>();
        Facts facts = whole;
        String head = comparison.get("head");
        if (head != null) {
            facts = facts.narrowed(Selection.split(head));
            notes.add(Note.of(
                    "head-only", "Outside the comparison and any sweep, the report describes the head, " + head + "."));
        }
        SweepBaseline baseline = facts.baseline();
        if (!baseline.kept().isEmpty()) {
            facts = facts.narrowed(baseline.exclusions());
            notes.add(Note.of(
                    "baseline-only",
                    "Of the swept runs, the findings and the other charts take only those with "
                            + String.join(", ", baseline.kept()) + "; --where chooses another value."));
        }
        return new Scope(facts, List.copyOf(notes));
    }
}
