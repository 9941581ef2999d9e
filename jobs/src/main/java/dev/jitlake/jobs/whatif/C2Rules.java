package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.whatif.Rule.Basis.CALL;
import static dev.jitlake.jobs.whatif.Rule.Basis.HEARSAY;
import static dev.jitlake.jobs.whatif.Rule.Basis.MOMENT;

import java.util.List;

/** C2's inlining heuristics. */
final class C2Rules {
    private static final int DESIRED_METHOD_LIMIT = 8000;

    /** From this JDK, a site is hot by its share of the caller's invocations alone. */
    private static final int HOT_BY_RATIO_SINCE = 18;

    /** C2 counts a callee's instructions alone. This line through {@code code_bytes} puts both limits where logs show them. */
    private static final double CODE_SHARE = 0.975;

    private static final int CODE_OVERHEAD = 58;

    /** The log lacks the size of C2's graph. Trees reach NodeCountInliningCutoff at about this many bytes. */
    private static final int NODE_CUTOFF_BYTES = 6000;

    private final CodeCache code;
    private final int coldSize;
    private final int hotSize;
    private final int trivialSize;
    private final int smallCode;
    private final int maxLevel;
    private final int maxRecursion;
    private final boolean clips;
    private final boolean usesCounts;
    private final boolean isHotByRatio;
    private final double hotRatio;
    private final int hotCount;
    private final int minExecutions;
    private final double minRatio;

    C2Rules(Settings settings, CodeCache code) {
        this.code = code;
        coldSize = settings.value(Flag.COLD_SIZE);
        hotSize = settings.value(Flag.HOT_SIZE);
        maxLevel = settings.value(Flag.LEVEL);
        trivialSize = settings.integer("MaxTrivialSize", 6);
        smallCode = settings.integer("InlineSmallCode", settings.jdk() < 15 ? 2000 : 2500);
        maxRecursion = settings.integer("MaxRecursiveInlineLevel", 1);
        // -Xcomp turns off the interpreter, and ClipInlining with it.
        usesCounts = settings.isOn("UseInterpreter", true);
        clips = settings.isOn("ClipInlining", usesCounts);
        isHotByRatio = settings.jdk() >= HOT_BY_RATIO_SINCE;
        hotRatio = settings.number("InlineFrequencyRatio", isHotByRatio ? 0.25 : 20);
        hotCount = isHotByRatio ? Integer.MAX_VALUE : settings.integer("InlineFrequencyCount", 100);
        minExecutions = settings.integer("MinInliningThreshold", 250);
        minRatio = settings.number("MinInlineFrequencyRatio", 0.0085);
    }

    List<Rule> inOrder() {
        return List.of(
                new Rule(
                        MOMENT,
                        "size > DesiredMethodLimit",
                        // The limit is on the caller and what is below it, not on the whole tree.
                        (site, caller) -> clips && caller.countedBytes + site.bytes >= DESIRED_METHOD_LIMIT),
                new Rule(
                        MOMENT,
                        "already compiled into a medium method",
                        (site, caller) ->
                                !throwsOften(site) && !isHot(site, caller) && instructions(site) > smallCode / 4.0),
                new Rule(
                        CALL,
                        List.of("too big", "hot method too big"),
                        (site, caller) ->
                                !throwsOften(site) && site.bytes > (isHot(site, caller) ? hotSize : coldSize)),
                new Rule(HEARSAY, List.of(), (site, caller) -> site.callee.isBarred),
                new Rule(
                        MOMENT, "already compiled into a big method", (site, caller) -> instructions(site) > smallCode),
                new Rule(
                        HEARSAY,
                        "exception method",
                        (site, caller) ->
                                caller.level > 0 && site.callee.isThrowable && !caller.root.method.isThrowable),
                new Rule(
                        HEARSAY,
                        List.of("never executed", "executed < MinInliningThreshold times", "low call site frequency"),
                        (site, caller) -> usesCounts && site.bytes > trivialSize && isRare(site)),
                new Rule(
                        MOMENT,
                        "NodeCountInliningCutoff",
                        (site, caller) -> site.bytes > trivialSize && caller.root.treeBytes > NODE_CUTOFF_BYTES),
                new Rule(
                        HEARSAY,
                        "call site not reached",
                        (site, caller) -> usesCounts && site.bytes > trivialSize && site.callCount == 0),
                new Rule(
                        MOMENT,
                        "inlining too deep",
                        (site, caller) -> !isAccessor(site) && caller.level > (long) maxLevel + caller.discount),
                new Rule(
                        MOMENT,
                        "recursive inlining is too deep",
                        (site, caller) -> !site.callee.isLambdaForm && caller.occurrences(site.callee) > maxRecursion));
    }

    /** From the logged counts, which the VM first scales by a factor that it does not log. */
    boolean seemsHot(Site site) {
        return site.callee.isAlwaysHot
                || site.callCount >= hotCount
                || (site.callCount > 0 && site.callerCount > 0 && site.callCount >= hotRatio * site.callerCount);
    }

    /** From the verdict where that shows it, given the recorded settings. */
    boolean wasHot(Site site, Frame caller) {
        return switch (site.reason) {
            case "hot method too big" -> site.isHot || !isCallOnNewObject(site, caller);
            case "already compiled into a medium method" -> false;
            case "too big" -> site.isHot && hotSize <= coldSize;
            case "inline (hot)" -> site.isHot || (site.bytes > coldSize && !isCallOnNewObject(site, caller));
            default -> site.isHot;
        };
    }

    private static boolean isHot(Site site, Frame caller) {
        return site.isHot || isCallOnNewObject(site, caller);
    }

    /** An inlined constructor's calls into its own class are hot. So are those into a superclass, which the lake cannot tell. */
    private static boolean isCallOnNewObject(Site site, Frame caller) {
        return caller.level > 0 && caller.method.isConstructor && caller.method.holder.equals(site.callee.holder);
    }

    /** The callee's own count is not logged, but C1 compiles a method after about as many calls as the rule asks for. */
    private boolean isRare(Site site) {
        if (site.callee.isAlwaysHot) {
            return false;
        }
        return isHotByRatio
                ? site.callCount >= 0 && site.callCount < minRatio * site.callerCount
                : site.callCount <= minExecutions && !code.has(site.callee);
    }

    private double instructions(Site site) {
        return code.optimizedBytes(site.callee) * CODE_SHARE - CODE_OVERHEAD;
    }

    private static boolean throwsOften(Site site) {
        return site.reason.equals("many throws");
    }

    private static boolean isAccessor(Site site) {
        return site.reason.equals("accessor");
    }
}
