package dev.jitlake.jobs.session;

import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import org.jspecify.annotations.Nullable;

/**
 * A file in {@code notes/}, whose name is the code of its notes. It gives a row for each, and none when there is nothing
 * to say. The first column is the text, and the others are the arguments.
 */
public record NoteQuery(String code, String sql) {
    public static @Nullable NoteQuery named(String code) {
        String sql = SqlText.builtIn("notes/" + code);
        return sql == null ? null : new NoteQuery(code, sql);
    }

    Note noteOf(Line line) {
        Note note = Note.of(code, String.valueOf(line.values().get(0)));
        for (String column : line.columns().subList(1, line.columns().size())) {
            Object value = line.get(column);
            note = value == null ? note : note.with(column, value);
        }
        return note;
    }
}
