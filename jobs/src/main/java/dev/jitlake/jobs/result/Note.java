package dev.jitlake.jobs.result;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A remark on an answer. Programs go by its code and arguments; its text is for people, and may be reworded.
 *
 * @param code the kind of remark, such as {@code missing-shards}
 * @param arguments the numbers and names that the text is about
 */
public record Note(String code, String text, Map<String, Object> arguments) {
    /** The code of the note that says which input would fill an empty result. */
    public static final String NO_ROWS = "no-rows";

    public static Note of(String code, String text) {
        return new Note(code, text, Map.of());
    }

    public Note with(String name, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(arguments);
        more.put(name, value);
        return new Note(code, text, Collections.unmodifiableMap(more));
    }

    public static List<String> texts(Collection<Note> notes) {
        return notes.stream().map(Note::text).toList();
    }
}
