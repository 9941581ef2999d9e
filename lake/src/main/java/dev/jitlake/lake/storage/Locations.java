package dev.jitlake.lake.storage;

import java.util.regex.Pattern;

/** Tells the URL of a remote store from a path on this machine, which may be written as a {@code file:} URL. */
public final class Locations {
    private static final Pattern REMOTE = Pattern.compile("(?!file:)[a-z][a-z0-9]+://");

    private Locations() {}

    public static boolean isRemote(String location) {
        return REMOTE.matcher(location).lookingAt();
    }

    /** A location without {@code file:}. As in Hadoop, the rest is taken as it stands, with no percent-decoding. */
    public static String withoutFileScheme(String location) {
        return location.startsWith("file:/") ? location.replaceFirst("^file:(//(?=/))?", "") : location;
    }
}
