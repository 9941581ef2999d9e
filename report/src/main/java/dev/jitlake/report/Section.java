package dev.jitlake.report;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.report.Report.Finding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A part of the page. A new one is a class that makes it, and an entry in {@code Report.SECTIONS}. Its findings and
 * notes are also printed. One with nothing to show is left out, and its notes go to the top of the page.
 *
 * @param label its name in the page's menu
 */
record Section(
        String id,
        String label,
        String title,
        String intro,
        List<Finding> findings,
        List<Figure> figures,
        List<JobTable> tables,
        List<Note> notes,
        List<KeyFinding> offers) {

    Section(
            String id,
            String label,
            String title,
            String intro,
            List<Finding> findings,
            List<Figure> figures,
            List<JobTable> tables,
            List<Note> notes) {
        this(id, label, title, intro, findings, figures, tables, notes, List.of());
    }

    /** This section with one more finding for the first screen. */
    Section offering(Optional<KeyFinding> offer) {
        List<KeyFinding> more = Stream.concat(offers.stream(), offer.stream()).toList();
        return new Section(id, label, title, intro, findings, figures, tables, notes, more);
    }

    boolean isEmpty() {
        return findings.isEmpty() && figures.isEmpty() && tables.stream().allMatch(JobTable::isEmpty);
    }

    /** Its notes, and what would fill each table that is left out for being empty. */
    List<Note> caveats() {
        return Stream.concat(
                        notes.stream(),
                        tables.stream().filter(JobTable::isEmpty).flatMap(table -> table.notes().stream()))
                .distinct()
                .toList();
    }
}
