package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Finds the calls that C2 accepts and then does not inline. It puts off the calls of a {@code StringBuilder} chain, and
 * boxing. If it can then replace the chain by code of its own, or needs no box, it never parses them, and takes back no
 * verdict. Nor does it parse a call that it finds dead.
 */
public final class ReplacedCalls {
    private static final Set<String> BUILDERS = Set.of("java.lang.StringBuilder", "java.lang.StringBuffer");
    private static final Set<String> STEPS = Set.of("<init>", "append", "toString");
    private static final Set<String> BOXES = Set.of(
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Character",
            "java.lang.Short",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Float",
            "java.lang.Double");

    private ReplacedCalls() {}

    /** Corrects a whole tree of C2's, given the accepted calls that the trace shows to have no body. */
    public static void mark(InlineTree tree, Predicate<CallSite> lacksBody) {
        for (int i = 0; i < tree.sites.size(); i++) {
            CallSite site = tree.sites.get(i);
            if (i + 1 < tree.sites.size() && stoodBy(site, tree.sites.get(i + 1))) {
                site.superseded = true;
            } else if (lacksBody.test(site)) {
                site.verdict = site.verdict.replaced();
            }
        }
    }

    /** C2 first accepts the bytecode of an intrinsic with a predicate, but parses it only if the predicate can fail. */
    private static boolean stoodBy(CallSite site, CallSite next) {
        return site.isInlined()
                && !site.hasBody
                && site.lastChild == null
                && next.verdict.equals(Verdict.INTRINSIC)
                && next.offset == site.offset
                && Objects.equals(next.parent, site.parent)
                && Objects.equals(next.callee, site.callee);
    }

    public static boolean isPutOff(CallSite site) {
        return site.callee != null && (isOfChain(site.callee.name) || isBoxing(site.callee.name));
    }

    public static boolean isBoxing(JvmMethod method) {
        return method.name().equals("valueOf") && BOXES.contains(method.type().name());
    }

    private static boolean isOfChain(JvmMethod method) {
        String type = method.type().name();
        return (BUILDERS.contains(type) && STEPS.contains(method.name()))
                || (type.equals("java.lang.Integer") && method.name().equals("toString"))
                || (type.equals("java.lang.String") && method.name().equals("<init>"));
    }

    /**
     * For a whole tree of C2's from a trace that shows no bodies, only the decisions in them. Each method of a chain
     * makes a call, so one that holds no decision was not parsed. Where a method was accepted at several sites and
     * parsed at some, their number is known but not their place. Boxing may make no call, so nothing is known of it.
     *
     * @param mayHold whether a method's body can hold a decision whose parent is uncertain
     */
    public static void findChains(InlineTree tree, BiPredicate<RunMethod, CallSite> mayHold) {
        Map<RunMethod, List<CallSite>> accepted = new LinkedHashMap<>();
        for (CallSite site : tree.sites) {
            if (site.isInlined() && site.callee != null && isOfChain(site.callee.name)) {
                accepted.computeIfAbsent(site.callee, method -> new ArrayList<>())
                        .add(site);
            }
        }
        if (accepted.isEmpty()) {
            return;
        }
        Set<CallSite> parsed = new HashSet<>();
        Set<CallSite> likely = new HashSet<>();
        List<CallSite> loose = new ArrayList<>();
        for (CallSite site : tree.sites) {
            if (site.parent != null && site.parentCertain) {
                parsed.add(site.parent);
            } else {
                likely.add(site.parent);
                loose.add(site);
            }
        }
        accepted.forEach((method, sites) -> {
            sites.removeIf(parsed::contains);
            sites.sort(Comparator.comparing(site -> !likely.contains(site)));
            int bodies = sites.isEmpty() ? 0 : bodies(method, loose, mayHold);
            for (int i = 0; i < sites.size(); i++) {
                CallSite site = sites.get(i);
                site.parentCertain &= bodies == 0 || bodies >= sites.size();
                site.verdict = i < bodies ? site.verdict : site.verdict.replaced();
            }
        });
    }

    /** Each copy of a body makes its first call at the same offset. */
    private static int bodies(RunMethod method, List<CallSite> loose, BiPredicate<RunMethod, CallSite> mayHold) {
        IntIntHashMap atOffset = new IntIntHashMap();
        int most = 0;
        for (CallSite site : loose) {
            if (mayHold.test(method, site)) {
                most = Math.max(most, atOffset.addTo(site.offset, 1));
            }
        }
        return most;
    }
}
