package dev.jitlake.ingest.hotspot.text;

import java.io.IOException;

/** Takes the VM's lines of a text, in their order. */
interface LineListener {
    void header(CompileHeader header) throws IOException;

    default void ended(CompileEnd end) {}

    /** If not, most inline lines are passed over unread. */
    default boolean wantsDecisions() {
        return true;
    }

    default void decision(long thread, Decision decision) throws IOException {}

    /** A line of the VM's that other output has broken up, or whose words are unknown. */
    default void unreadable(long thread) {}

    /** A line that is about no compile: the program's, or one of the VM's warnings or echoes. */
    default void other(String line) {}

    /** Lines are missing here, such as a part of a rotated log. */
    default void gap() {}
}
