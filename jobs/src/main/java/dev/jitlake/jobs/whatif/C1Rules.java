package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.whatif.Rule.Basis.CALL;
import static dev.jitlake.jobs.whatif.Rule.Basis.HEARSAY;
import static dev.jitlake.jobs.whatif.Rule.Basis.MOMENT;

import java.util.List;

/** C1's inlining heuristics. */
final class C1Rules {
    /** The VM adds this to every method's operand stack, for a method handle's appendix. */
    private static final int EXTRA_STACK_SLOTS = 1;

    private static final int NESTED_SIZE_PERCENT = 90;
    private static final int DESIRED_METHOD_LIMIT = 8000;
    private static final String RECURSIVE = "recursive inlining too deep";

    private final int maxSize;
    private final int trivialSize;
    private final int maxLevel;
    private final int maxRecursion;
    private final int stackLimit;

    C1Rules(Settings settings) {
        boolean hasOwnFlags = settings.jdk() >= Settings.C1_FLAGS_SINCE;
        String prefix = hasOwnFlags ? "C1" : "";
        maxSize = settings.value(settings.ofC1(Flag.C1_SIZE));
        maxLevel = settings.value(settings.ofC1(Flag.C1_LEVEL));
        trivialSize = settings.integer(prefix + "MaxTrivialSize");
        maxRecursion = settings.integer(prefix + "MaxRecursiveInlineLevel");
        stackLimit = hasOwnFlags ? settings.integer("C1InlineStackLimit") : Integer.MAX_VALUE;
    }

    /** A forced callee is held to the rule on recursion alone. */
    List<Rule> inOrder() {
        return heuristics().stream()
                .map(rule -> rule.reasons().contains(RECURSIVE) ? rule : rule.except(Site::isForced))
                .toList();
    }

    private List<Rule> heuristics() {
        return List.of(
                new Rule(CALL, "inlining too deep", (site, caller) -> caller.level > maxLevel),
                new Rule(MOMENT, RECURSIVE, (site, caller) -> caller.occurrences(site.callee) > maxRecursion),
                new Rule(CALL, "callee is too large", (site, caller) -> site.bytes > sizeLimit(caller.level)),
                new Rule(
                        HEARSAY,
                        "callee uses too much stack",
                        (site, caller) -> needsTooMuchStack(site.callee) && caller.occurrences(site.callee) == 0),
                new Rule(
                        HEARSAY,
                        "don't inline Throwable constructors",
                        (site, caller) -> site.callee.isConstructor
                                && site.callee.isThrowable
                                && !caller.root.method.isThrowable),
                new Rule(
                        MOMENT,
                        "total inlining greater than DesiredMethodLimit",
                        (site, caller) -> caller.root.countedBytesBelow() > DESIRED_METHOD_LIMIT));
    }

    private long sizeLimit(int level) {
        long limit = maxSize;
        for (int i = 0; i < level; i++) {
            limit = Math.max(limit * NESTED_SIZE_PERCENT / 100, trivialSize);
        }
        return limit;
    }

    private boolean needsTooMuchStack(Method callee) {
        return callee.stackSlots == Method.UNKNOWN
                ? callee.wasRefusedForStack
                : callee.stackSlots + EXTRA_STACK_SLOTS > stackLimit;
    }
}
