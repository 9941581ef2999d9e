package dev.jitlake.ingest.openj9;

import java.util.Locale;

/** A process's side of a JITServer connection. */
enum Role {
    CLIENT,
    SERVER;

    /** A label and no column, so that {@code --where} selects by it and a user can set it where a log does not tell. */
    static final String LABEL = "jitserver_role";

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
