package dev.jitlake.jobs.whatif;

/** The three measures of some compilations. One that is unknown is NaN. */
record Cost(double inlines, double codeBytes, double jitTimeNs) {
    static final Cost ZERO = new Cost(0, 0, 0);

    Cost plus(Cost other) {
        return new Cost(inlines + other.inlines, codeBytes + other.codeBytes, jitTimeNs + other.jitTimeNs);
    }

    /** A sum of no times is unknown. */
    double knownTimeNs() {
        return jitTimeNs == 0 ? Double.NaN : jitTimeNs;
    }

    /** For a sum of times that leaves this one out. */
    Cost withoutTime() {
        return new Cost(inlines, codeBytes, 0);
    }
}
