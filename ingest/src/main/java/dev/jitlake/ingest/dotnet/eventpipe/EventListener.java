package dev.jitlake.ingest.dotnet.eventpipe;

import java.io.IOException;

/** Takes a trace's content in file order, which is time order within a thread only. */
public interface EventListener {
    /** The number under which to report the events of one kind, or a negative one to pass over them. */
    int kindOf(String provider, int eventId);

    /**
     * Takes one event.
     *
     * @param thread the thread that wrote the event
     * @param stack the id of its stack, valid until the next {@link #stacksExpire}
     */
    void event(int kind, long thread, long ticks, int stack, Payload payload) throws IOException;

    /** What a thread writes next does not follow on what it wrote last: events were lost, or its id was reused. */
    void gap(long thread) throws IOException;

    /** Takes a stack, with its innermost address first. */
    void stack(int id, long[] addresses) throws IOException;

    void stacksExpire() throws IOException;
}
