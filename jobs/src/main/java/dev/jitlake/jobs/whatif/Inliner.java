package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.whatif.Rule.Basis;
import dev.jitlake.schemas.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A compiler's rules under some settings. The log names the first rule that refused a call, so it tells that all earlier
 * ones passed, and nothing of the later ones. Where it contradicts a rule, the log wins; so a replay at the recorded
 * settings changes nothing.
 */
final class Inliner {
    private final List<Rule> rules;
    private final Map<String, Integer> ruleByReason = new HashMap<>();

    /** @param rules in the order in which the compiler tests them */
    Inliner(List<Rule> rules) {
        this.rules = rules;
        for (int i = 0; i < rules.size(); i++) {
            for (String reason : rules.get(i).reasons()) {
                ruleByReason.putIfAbsent(reason, i);
            }
        }
    }

    /** Whether the rules made the recorded decision, as they do not for a virtual or unloaded callee. */
    boolean decided(Site site) {
        return site.isInlined() || (site.outcome == Outcome.REFUSED && ruleByReason.containsKey(site.reason));
    }

    /** Notes where the log contradicts the rules, and returns whether those that rest on recorded facts agree with it. */
    boolean calibrate(Site site, Frame caller) {
        int stop = stop(site);
        boolean agrees = true;
        site.contradicted = 0;
        for (int i = 0; i <= stop && i < rules.size(); i++) {
            Rule rule = rules.get(i);
            if (rule.refuses().test(site, caller) != (i == stop)) {
                site.contradicted |= 1 << i;
                agrees &= rule.basis() == Basis.HEARSAY;
            }
        }
        return agrees;
    }

    boolean inlines(Site site, Frame caller) {
        if (!decided(site)) {
            return false;
        }
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            boolean logWins =
                    (site.contradicted & (1 << i)) != 0 && !(caller.isBorrowed && rule.basis() == Basis.MOMENT);
            if (logWins ? i == stop(site) : rule.refuses().test(site, caller)) {
                return false;
            }
        }
        return true;
    }

    private int stop(Site site) {
        return site.isInlined() ? rules.size() : ruleByReason.getOrDefault(site.reason, rules.size());
    }
}
