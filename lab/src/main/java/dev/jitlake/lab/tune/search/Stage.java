package dev.jitlake.lab.tune.search;

import java.util.Locale;

/** What a trial is for. */
public enum Stage {
    /** The first run, which shows that the program works and warms the file cache. It is in no comparison. */
    START,
    /** Races the changes that the lake proposed. */
    SCREEN,
    /** Races the leader against its neighbours. */
    REFINE,
    /** Tries the leader without each of its flags. */
    PRUNE,
    CONFIRM;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
