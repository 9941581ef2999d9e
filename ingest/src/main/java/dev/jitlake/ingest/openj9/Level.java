package dev.jitlake.ingest.openj9;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An optimisation level as the log spells it, such as {@code AOT profiled warm}.
 *
 * @param number what the console statistics call it; null for a load, and for a name that is not known
 */
record Level(String text, @Nullable Integer number) {
    private static final List<String> NAMES =
            List.of("no-opt", "cold", "warm", "hot", "very-hot", "scorching", "reducedWarm");

    /** Later numbers have changed their meaning between releases. */
    private static final int LAST_STABLE = 5;

    static Level of(String text) {
        int number = NAMES.indexOf(text.substring(text.lastIndexOf(' ') + 1));
        return new Level(text, number < 0 ? null : number);
    }

    /** The key of a level's counters. */
    static String nameOf(int number) {
        return number <= LAST_STABLE ? NAMES.get(number) : Integer.toString(number);
    }

    boolean isLoad() {
        return text.equals("AOT load");
    }

    /** A server has answered with code from its cache. */
    boolean isCacheHit() {
        return text.startsWith("AOT cache");
    }

    boolean isKnown() {
        return number != null || isLoad();
    }
}
