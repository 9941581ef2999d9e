package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Source;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Who does the steps of an ingest: threads of this process, or a cluster. */
interface Crew {
    /** A small step that needs only its item. */
    interface Step<I, O> extends Function<I, O>, Serializable {}

    /** The step's result for each item, in any order. */
    <I extends Serializable, O extends Serializable> List<O> each(String stage, List<I> items, Step<I, O> step);

    Collection<Recognition.Findings> recognise(List<Source> files, Session session);

    /** Reads the groups and commits them, until the committer meets a conflict. */
    void read(List<Group> groups, Session session, Committer committer);
}
