package dev.jitlake.jobs.session;

import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Parameter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One query as the source of a result.
 *
 * @param settings what the {@code studied_} views keep
 * @param ifEmpty which input would fill an empty result; may be blank
 * @param optional the columns to leave out if they are NULL in every row; the rows are then held in memory
 */
public record QuerySource(
        Analysis analysis,
        Query query,
        JobSettings settings,
        List<NoteQuery> noteQueries,
        String ifEmpty,
        List<String> optional)
        implements Result.Source {
    @Override
    public Rows rows() {
        Rows rows = analysis.engineFor(query, settings).query(query);
        return optional.isEmpty()
                ? rows
                : Result.of(rows).withoutEmpty(optional.toArray(String[]::new)).rows();
    }

    @Override
    public long writeParquet(Path file, List<String> columns) {
        Engine engine = analysis.engineFor(query, settings);
        if (!columns.isEmpty() || optional.isEmpty()) {
            return engine.writeParquet(columns.isEmpty() ? query : query.select(columns), file);
        }
        // Which columns to write is known only after the last row, and the query should not run twice.
        engine.defineStored(Analysis.WRITTEN, query);
        String all = "SELECT * FROM " + Analysis.WRITTEN;
        List<String> kept = new ArrayList<>(
                Result.of(engine.query(Query.of(all + " LIMIT 0"))).columns());
        kept.removeIf(column -> optional.contains(column)
                && Result.of(engine.query(Query.of(
                                all + " WHERE " + SqlText.identifiers(List.of(column)) + " IS NOT NULL LIMIT 1")))
                        .lines()
                        .isEmpty());
        return engine.writeParquet(Query.of(all).select(kept), file);
    }

    @Override
    public List<Note> notes(long rowCount) {
        List<Note> notes = new ArrayList<>();
        if (rowCount == 0 && !ifEmpty.isEmpty()) {
            String regime = settings.regime();
            notes.add(Note.of(
                    Note.NO_ROWS,
                    regime.equals(Parameter.DEFAULT_REGIME) || regime.equals("all")
                            ? "No rows. " + ifEmpty
                            : "No rows under regime=" + regime + "; try regime=all. Otherwise: " + ifEmpty));
        }
        for (NoteQuery note : noteQueries) {
            notes.addAll(analysis.notes(note, settings));
        }
        return List.copyOf(notes);
    }
}
