package dev.jitlake.jobs.whatif;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * One of the tests that a compiler puts to a call.
 *
 * @param reasons what the log says if it fails
 * @param refuses whether it fails for a site in the frame of its caller
 */
record Rule(Basis basis, List<String> reasons, BiPredicate<Site, Frame> refuses) {
    /** What a rule depends on, which decides how far a logged verdict that contradicts it carries. */
    enum Basis {
        /** Recorded facts of the call. The log's word on it holds wherever the call is spliced in. */
        CALL,

        /** The state of the compilation or the VM. The log's word holds only for that compilation. */
        MOMENT,

        /** Facts that are learned from other verdicts, so that agreeing with the log proves nothing. */
        HEARSAY
    }

    Rule(Basis basis, String reason, BiPredicate<Site, Frame> refuses) {
        this(basis, List.of(reason), refuses);
    }

    /** The same rule, but that it lets some sites pass. */
    Rule except(Predicate<Site> isExempt) {
        return new Rule(basis, reasons, (site, caller) -> refuses.test(site, caller) && !isExempt.test(site));
    }
}
