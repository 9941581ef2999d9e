package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.whatif.Rule.Basis.CALL;
import static dev.jitlake.jobs.whatif.Rule.Basis.HEARSAY;
import static dev.jitlake.jobs.whatif.Rule.Basis.MOMENT;

import java.util.List;
import java.util.function.Predicate;

/** C2's inlining heuristics. */
final class C2Rules {
    private static final int DESIRED_METHOD_LIMIT = 8000;
    private static final int NODE_COUNT_CUTOFF = 18_000;

    /** About where trees reach that, for a log that does not count nodes. A profile prunes branches, so it lets more in. */
    private static final int CUTOFF_BYTES = 6000;

    private static final int PROFILED_CUTOFF_BYTES = 9000;

    /** From this JDK, a site is hot or rare by its share of the caller's invocations alone. */
    private static final int BY_RATIO_SINCE = 18;

    private static final String MEDIUM = "already compiled into a medium method";
    private static final String BIG = "already compiled into a big method";

    private final CodeCache code;
    private final int coldSize;
    private final int hotSize;
    private final int trivialSize;
    private final int smallCode;
    private final int maxLevel;
    private final int maxRecursion;
    private final boolean clips;
    private final boolean delays;
    private final boolean usesCounts;
    private final boolean analysesEscapes;
    private final double hotRatio;
    private final int hotCount;
    private final int minExecutions;
    private final double minRatio;

    C2Rules(Settings settings, CodeCache code) {
        this.code = code;
        coldSize = settings.value(Flag.COLD_SIZE);
        hotSize = settings.value(Flag.HOT_SIZE);
        maxLevel = settings.value(Flag.LEVEL);
        smallCode = settings.value(Flag.SMALL_CODE);
        trivialSize = settings.integer("MaxTrivialSize");
        maxRecursion = settings.integer("MaxRecursiveInlineLevel");
        // -Xcomp turns off the interpreter, and ClipInlining with it.
        usesCounts = settings.isOn("UseInterpreter");
        clips = usesCounts && settings.isOn("ClipInlining");
        delays = settings.isOn("IncrementalInline");
        analysesEscapes = settings.isOn("DoEscapeAnalysis") && settings.isOn("EliminateAllocations");
        boolean isByRatio = settings.jdk() >= BY_RATIO_SINCE;
        hotRatio = settings.number("InlineFrequencyRatio");
        hotCount = isByRatio ? Integer.MAX_VALUE : settings.integer("InlineFrequencyCount");
        minExecutions = isByRatio ? 0 : settings.integer("MinInliningThreshold");
        double ratio = isByRatio ? settings.number("MinInlineFrequencyRatio") : 0;
        minRatio = ratio > 0 ? Math.max(ratio, 1.0 / Math.max(1, settings.integer("Tier4MinInvocationThreshold"))) : 0;
    }

    List<Rule> inOrder() {
        // Past a limit on the whole tree, C2 puts off a callee that an annotation forces, and inlines it later. One
        // that a
        // directive forces is refused like any other.
        Predicate<Site> putOff = site -> delays && site.isForcedByAnnotation();
        Predicate<Site> anySize = site -> site.isForced() || site.reason.equals("many throws");
        Predicate<Site> anyCount = site -> site.isForced() || !usesCounts || site.bytes <= trivialSize;
        return List.of(
                new Rule(
                                MOMENT,
                                "size > DesiredMethodLimit",
                                // The limit is on the caller and what is below it, not on the whole tree.
                                (site, caller) -> clips && caller.countedBytes + site.bytes >= DESIRED_METHOD_LIMIT)
                        .except(putOff),
                new Rule(
                                MOMENT,
                                MEDIUM,
                                (site, caller) ->
                                        !isHot(site, caller) && code.instructions(site, caller) > smallCode / 4.0)
                        .except(anySize),
                new Rule(
                                CALL,
                                List.of("too big", "hot method too big"),
                                (site, caller) -> site.bytes > (isHot(site, caller) ? hotSize : coldSize))
                        .except(anySize),
                new Rule(HEARSAY, List.of(), (site, caller) -> site.callee.isBarred).except(Site::isForced),
                new Rule(MOMENT, BIG, (site, caller) -> code.instructions(site, caller) > smallCode)
                        .except(Site::isForced),
                new Rule(
                                HEARSAY,
                                "exception method",
                                (site, caller) ->
                                        caller.level > 0 && site.callee.isThrowable && !caller.root.method.isThrowable)
                        .except(Site::isForced),
                // The log gives a method that never ran the count 1.
                new Rule(MOMENT, "never executed", (site, caller) -> site.callCount <= 0 && ranAtMost(1, site, caller))
                        .except(anyCount),
                new Rule(
                                MOMENT,
                                "executed < MinInliningThreshold times",
                                (site, caller) ->
                                        !helpsEscapeAnalysis(site, caller) && ranAtMost(minExecutions, site, caller))
                        .except(anyCount),
                // A caller without a mature profile counts -1 calls, which is below every ratio.
                new Rule(
                                MOMENT,
                                "low call site frequency",
                                (site, caller) -> minRatio > 0
                                        && !helpsEscapeAnalysis(site, caller)
                                        && site.scaledCount() < minRatio * site.callerCount)
                        .except(anyCount),
                new Rule(
                                MOMENT,
                                "NodeCountInliningCutoff",
                                (site, caller) -> site.bytes > trivialSize
                                        && !(delays && caller.method.isLambdaForm)
                                        && isGiant(caller.root))
                        .except(putOff),
                new Rule(HEARSAY, "call site not reached", (site, caller) -> site.callCount == 0).except(anyCount),
                new Rule(
                                MOMENT,
                                "inlining too deep",
                                (site, caller) -> caller.level > (long) maxLevel + caller.discount)
                        .except(putOff.or(site -> site.reason.equals("accessor"))),
                new Rule(
                        MOMENT,
                        "recursive inlining is too deep",
                        (site, caller) -> !site.callee.isLambdaForm && caller.occurrences(site.callee) > maxRecursion));
    }

    /** From the logged counts. */
    boolean seemsHot(Site site) {
        double count = site.scaledCount();
        return count >= hotCount || (count > 0 && site.callerCount > 0 && count >= hotRatio * site.callerCount);
    }

    /** From the verdict where that shows it, given the recorded settings. */
    boolean wasHot(Site site, Frame caller) {
        return switch (site.reason) {
            case "hot method too big" -> site.isHot || !helpsEscapeAnalysis(site, caller);
            case MEDIUM -> false;
            case "too big" -> site.isHot && hotSize <= coldSize;
            case "inline (hot)", BIG -> site.isHot || (site.bytes > coldSize && !helpsEscapeAnalysis(site, caller));
            default -> site.isHot;
        };
    }

    /** Narrows the size of a callee's code to what a recorded verdict allows. */
    void learnCodeSize(Site site) {
        switch (site.reason) {
            case MEDIUM -> code.bound(site, smallCode / 4.0 + 1, Integer.MAX_VALUE);
            case BIG -> code.bound(site, smallCode + 1.0, Integer.MAX_VALUE);
            case "too big" -> code.bound(site, 0, hotSize > coldSize ? smallCode / 4.0 : Integer.MAX_VALUE);
            case "inline (hot)" -> code.bound(site, 0, smallCode);
            default -> {}
        }
    }

    private boolean isGiant(Frame root) {
        return root.hasNodes
                ? root.nodes > NODE_COUNT_CUTOFF
                : root.treeBytes > (usesCounts ? PROFILED_CUTOFF_BYTES : CUTOFF_BYTES);
    }

    private boolean isHot(Site site, Frame caller) {
        return site.isHot || helpsEscapeAnalysis(site, caller);
    }

    /** An inlined constructor's calls into its own class count. So do those into a superclass, which the lake cannot tell. */
    private boolean helpsEscapeAnalysis(Site site, Frame caller) {
        return analysesEscapes
                && (site.callee.makesObject
                        || (caller.level > 0
                                && caller.method.isConstructor
                                && caller.method.holder.equals(site.callee.holder)));
    }

    /** A method that has code of any tier counts as having run often enough. */
    private boolean ranAtMost(int times, Site site, Frame caller) {
        return site.calleeCount != Method.UNKNOWN && site.calleeCount <= times && !code.has(site, caller);
    }
}
