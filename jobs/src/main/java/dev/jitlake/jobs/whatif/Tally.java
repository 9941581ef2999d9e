package dev.jitlake.jobs.whatif;

/** What a walk over trees counts. */
final class Tally {
    long inlines;
    long inlinedBytes;
    long refusals;
    long intrinsics;

    /** The recorded decisions that the rules made, and those of them that the rules give again. */
    long decided;

    long agreed;

    /** The decided calls with the callee's count, which rows of lake format 1 lack. */
    long counted;

    /** Refused callees that became inlined; those of them whose calls are unknown; and whose stack size is. */
    long bodiesWanted;

    long bodiesMissing;
    long stacksUnknown;

    void add(Tally other) {
        inlines += other.inlines;
        inlinedBytes += other.inlinedBytes;
        refusals += other.refusals;
        intrinsics += other.intrinsics;
        counted += other.counted;
        decided += other.decided;
        agreed += other.agreed;
        bodiesWanted += other.bodiesWanted;
        bodiesMissing += other.bodiesMissing;
        stacksUnknown += other.stacksUnknown;
    }

    /** Counts a site that is not inlined. */
    void leave(Site site) {
        switch (site.outcome) {
            case INLINED, REFUSED -> refusals++;
            case INTRINSIC -> intrinsics++;
            case CALLED -> {}
        }
    }

    void inline(Site site) {
        inlines++;
        inlinedBytes += Math.max(site.bytes, 0);
    }
}
