package dev.jitlake.jobs.cost;

import dev.jitlake.jobs.result.Result.Line;

/** A compilation, from its row of {@code costs.sql}. What is unknown counts as 0, and the flags say so. */
final class Costed {
    final int bucket;
    final boolean hasTree;
    final boolean hasRefusals;
    final boolean hasIntrinsics;

    private final double[] linear;
    private final double[] log;

    Costed(Line row) {
        bucket = (int) row.integer("bucket");
        hasTree = row.has("inlined_bytes") && row.has("inline_count");
        hasRefusals = row.has("refusal_count");
        hasIntrinsics = row.has("intrinsic_count");
        double root = row.number("bytecode_bytes");
        double inlined = orZero(row, "inlined_bytes");
        double inlines = orZero(row, "inline_count");
        double refusals = orZero(row, "refusal_count");
        double intrinsics = orZero(row, "intrinsic_count");
        double osr = row.isTrue("is_osr") ? 1 : 0;
        linear = new double[] {1, root, inlined, inlines, refusals, intrinsics, osr, 0};
        log = new double[] {
            1,
            Math.log(root),
            Math.log(root + inlined),
            Math.log(1 + inlines),
            Math.log(1 + refusals),
            Math.log(1 + intrinsics),
            osr,
            row.isTrue("is_constructor") ? 1 : 0
        };
    }

    static double orZero(Line row, String column) {
        return row.get(column) instanceof Number number ? number.doubleValue() : 0;
    }

    void addTo(Sums sums, Form form, double cost) {
        switch (form) {
            case LOG -> sums.add(log, Math.log(Math.max(cost, 1)), 1);
            case LINEAR -> sums.add(linear, cost, 1);
            case RELATIVE -> sums.add(linear, cost, 1 / (20 + of(Term.ROOT) + of(Term.INLINED)));
        }
    }

    /** What RyuJIT itself expects. */
    double estimate(String measure) {
        return measure.equals("code_bytes")
                ? 13.12 + 2.28 * of(Term.ROOT)
                : 1000 * Math.max(1, 60 + 3 * of(Term.ROOT) + 2 * of(Term.INLINED) - 14 * of(Term.INLINES));
    }

    private double of(Term term) {
        return linear[term.ordinal()];
    }
}
