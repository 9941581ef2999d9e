package dev.jitlake.api;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.tree.FoundTrees;
import java.util.List;

/** Found trees behind the public interface. */
record DrawnTrees(FoundTrees found) implements InlineTrees, FoundTrees.Holder {
    @Override
    public Table table() {
        return new ResultTable(found.table());
    }

    @Override
    public List<String> notes() {
        return Note.texts(found.notes());
    }

    @Override
    public String toString() {
        return withNotes(found.drawn(), notes());
    }

    static String withNotes(String text, List<String> notes) {
        return text
                + notes.stream()
                        .map(note -> "note: " + Text.visible(note) + "\n")
                        .collect(joining());
    }
}
