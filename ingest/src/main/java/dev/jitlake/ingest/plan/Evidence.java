package dev.jitlake.ingest.plan;

/** What the keys of two files say about their being of one run. */
sealed interface Evidence {
    /** They are of two runs. */
    Evidence AGAINST = NoPair.AGAINST;

    /** They have nothing to compare. A third file may still join them. */
    Evidence NONE = NoPair.NONE;

    enum NoPair implements Evidence {
        AGAINST,
        NONE
    }

    /**
     * They agree.
     *
     * @param agreement the share of what was compared that is equal, which decides between rivals
     * @param needs what their names must add, where a repeat of the program could agree as well
     * @param isSimultaneous whether their clocks agree too, which decides between equals
     * @param isExcerpt whether the poorer holds only what the richer does, and so cannot join that to a third
     */
    record For(double agreement, Nearness needs, boolean isSimultaneous, boolean isExcerpt) implements Evidence {
        For(double agreement, Nearness needs) {
            this(agreement, needs, false, false);
        }

        boolean isConclusive() {
            return needs == Nearness.APART;
        }
    }
}
