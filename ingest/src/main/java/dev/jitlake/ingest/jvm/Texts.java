package dev.jitlake.ingest.jvm;

import org.jspecify.annotations.Nullable;

/** One instance for a name or descriptor that many methods have: less memory, and a hash code computed once. */
final class Texts {
    private static final @Nullable String[] RECENT = new String[1 << 15];

    private Texts() {}

    static String shared(String text) {
        int slot = text.hashCode() & (RECENT.length - 1);
        String known = RECENT[slot];
        if (text.equals(known)) {
            return known;
        }
        RECENT[slot] = text;
        return text;
    }
}
