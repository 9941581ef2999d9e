package dev.jitlake.jobs.whatif;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The classes that a run shows to be ready. A body from another run was compiled where its own class and all that it
 * names were loaded, so it has calls that this run's compiler could not follow.
 */
final class Linkage {
    private static final Set<String> UNREADY = Set.of(
            "not inlineable",
            "callee's klass not linked yet",
            "callee's klass not initialized yet",
            "failed initial checks");

    private final boolean needsResolvedCalls;
    private final Set<String> ready = new HashSet<>();
    private final Map<String, Set<String>> resolvedBy = new HashMap<>();

    Linkage(Run run) {
        // Under -Xcomp, C2 also asks that the caller's constant pool has resolved the class.
        needsResolvedCalls = run.compiler().equals("c2") && !run.settings().isOn("UseInterpreter");
    }

    void add(Site caller) {
        ready.add(caller.callee.holder);
        for (Site site : caller.calls()) {
            if (!UNREADY.contains(site.reason)) {
                ready.add(site.callee.holder);
                resolvedBy
                        .computeIfAbsent(caller.callee.holder, holder -> new HashSet<>())
                        .add(site.callee.holder);
            }
            if (site.isInlined()) {
                add(site);
            }
        }
    }

    /** Whether this run has got past a like call: to the same class, and if need be from the same class. */
    boolean follows(Method caller, Method callee) {
        if (caller.holder.equals(callee.holder)) {
            return true;
        }
        if (needsResolvedCalls) {
            return resolvedBy.getOrDefault(caller.holder, Set.of()).contains(callee.holder);
        }
        return ready.contains(callee.holder);
    }
}
