package dev.jitlake.api;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.story.Explanation;
import java.util.List;

/** An explanation behind the public interface. */
record ToldStory(Explanation explanation) implements MethodStory {
    @Override
    public Table table() {
        return new ResultTable(explanation.table());
    }

    @Override
    public List<String> notes() {
        return Note.texts(explanation.notes());
    }

    @Override
    public String toString() {
        return DrawnTrees.withNotes(explanation.screen(), notes());
    }
}
