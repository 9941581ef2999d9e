package dev.jitlake.ingest.dotnet.eventpipe;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a trace's content in file order, which is time order within a thread only.
 *
 * @param <K> the kinds of event that it knows
 */
public interface EventListener<K> {
    /** Null to pass over the events of this kind. */
    @Nullable
    K kindOf(String provider, int eventId);

    /** Told before each event or gap of version 6 whose process it is of. False passes over it. */
    default boolean entersProcess(long pid) {
        return true;
    }

    /**
     * Takes one event.
     *
     * @param thread the id of the thread that raised the event
     * @param stack the id of its stack, valid until the next {@link #stacksExpire}
     */
    void event(K kind, long thread, long ticks, int stack, Payload payload) throws IOException;

    /** What a thread writes next does not follow on what it wrote last: events were lost, or its id was reused. */
    default void gap(long thread) {}

    /** Takes a stack, with its innermost address first. */
    default void stack(int id, long[] addresses) {}

    default void stacksExpire() {}
}
