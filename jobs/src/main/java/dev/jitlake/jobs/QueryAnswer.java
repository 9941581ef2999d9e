package dev.jitlake.jobs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The answer to one query.
 *
 * @param regime what the {@code studied_} views keep
 * @param ifEmpty which input would fill an empty result; may be blank
 */
record QueryAnswer(Analysis analysis, Query query, String regime, List<Note> noteQueries, String ifEmpty)
        implements Answer {
    @Override
    public Rows rows() {
        return analysis.engineFor(query, regime).query(query);
    }

    @Override
    public long writeParquet(Path file) {
        return analysis.engineFor(query, regime).writeParquet(query, file);
    }

    @Override
    public List<String> notes(long rowCount) {
        List<String> notes = new ArrayList<>();
        if (rowCount == 0 && !ifEmpty.isEmpty()) {
            notes.add(
                    regime.equals("forced") || regime.equals("natural")
                            ? "No rows under regime=" + regime + "; try regime=all. Otherwise: " + ifEmpty
                            : "No rows. " + ifEmpty);
        }
        for (Note note : noteQueries) {
            notes.addAll(analysis.sentences(note, regime));
        }
        return List.copyOf(notes);
    }
}
