package dev.jitlake.ingest.plan;

import java.io.Serializable;
import java.util.List;

/**
 * What a file shares with the other files of its run: numbers and digests, and never a text. The lake keeps it as
 * {@link Affinity text}, so it outlives the file. The planner sees nothing else of a file's content.
 */
public abstract sealed class MatchKey implements Serializable
        permits CompileKey, MethodKey, LevelKey, ResultKey, StepsKey, FirstFormatKey {
    /** Stands for a pid or a time that the file does not give. */
    public static final long UNKNOWN = -1;

    private static final long serialVersionUID = 1;

    /** What the file is to its run: its format, and more where a process can write that in several ways. */
    final String role;

    /** The start of the process since the epoch, if the file gives it with a time zone. */
    final long startMs;

    final Prefixes prefixes;

    /**
     * Where to look for partners: among the files with an equal bucket, at the nearest positions.
     *
     * @param reach how far from its position a partner can lie
     */
    record Posting(Object bucket, double position, double reach) {
        Posting(Object bucket, double position) {
            this(bucket, position, Double.POSITIVE_INFINITY);
        }
    }

    MatchKey(String role, long startMs, Prefixes prefixes) {
        this.role = role;
        this.startMs = startMs;
        this.prefixes = prefixes;
    }

    /** Whether a number is among so many, evenly spaced, of those from one power of two to the next. */
    static boolean isAmong(int perDoubling, int number) {
        return number > 0 && Integer.highestOneBit(number) / Integer.lowestOneBit(number) <= perDoubling;
    }

    public Prefixes prefixes() {
        return prefixes;
    }

    /** The name under which keys are stored. Only files of one reader can be of one run. */
    abstract String reader();

    abstract List<Posting> postings();

    /** The evidence for a key of the same class. It is the same either way round. */
    abstract Evidence against(MatchKey other);

    /** An {@link Evidence.For#isExcerpt excerpt} has less than the file that holds it. */
    double richness() {
        return 0;
    }

    static Evidence evidence(MatchKey a, MatchKey b) {
        if (a instanceof StepsKey || b instanceof StepsKey) {
            return Evidence.NONE;
        } else if (!a.reader().equals(b.reader())) {
            return Evidence.AGAINST;
        }
        return b instanceof FirstFormatKey ? b.against(a) : a.against(b);
    }
}
