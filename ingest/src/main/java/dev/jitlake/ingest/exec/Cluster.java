package dev.jitlake.ingest.exec;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** Other processes that do an ingest's work, while this one plans and commits. */
public interface Cluster {
    /** Work that may be tried several times, also at once. It publishes nothing, so only its result counts. */
    interface Task<T extends Serializable> extends Serializable {
        T run();
    }

    /** How many tasks can run at once. */
    int slots();

    /** How many bytes of input, as stored, a task should read at most. */
    long taskBytes();

    /**
     * Runs tasks and hands over exactly one result of each, on the calling thread.
     *
     * @param finished gets the results that have come in since it was last called
     */
    <T extends Serializable> void run(String stage, List<? extends Task<T>> tasks, Consumer<List<T>> finished);
}
