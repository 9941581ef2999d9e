package dev.jitlake.ingest.graal;

import dev.jitlake.ingest.graal.OptimizationLog.Call;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.VirtualCall;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import org.jspecify.annotations.Nullable;

/**
 * Turns Graal's tree into the shape that C1's and C2's have, so that their sites get the same ids. Graal puts the
 * receivers of a polymorphic call below that call, and they move up beside it:
 *
 * <pre>
 * Shape.area  at 1, not inlined, gone            no row
 *   Square.area at 1, inlined                    depth 1
 *   Shape.area  at 1, indirect (the fallback)    depth 1, not direct
 * </pre>
 */
final class GraalTreeBuilder {
    private final KnownMethods known;
    private final ClassFiles.Sizes classFiles;
    private final KnownMethods.Calls recorded = new KnownMethods.Calls();
    private final InlineTree tree;

    private GraalTreeBuilder(CompileTask task, KnownMethods known, ClassFiles.Sizes classFiles) {
        this.known = known;
        this.classFiles = classFiles;
        recorded.addAll(task.tree);
        if (task.row.bytecodeBytes == null && bytesOf(task.method) != CallSite.UNKNOWN) {
            task.row.bytecodeBytes = bytesOf(task.method);
        }
        tree = new InlineTree(task.method, bytesOf(task.method), false, "log");
    }

    /** Gives a task its tree, in the place of what a recording's events gave. */
    static void build(CompileTask task, Call root, KnownMethods known, ClassFiles.Sizes classFiles) {
        GraalTreeBuilder builder = new GraalTreeBuilder(task, known, classFiles);
        root.calls().forEach(call -> builder.add(call, builder.tree.root, null));
        task.tree = builder.tree;
        task.row.inlineCoverage = task.row.status == CompileStatus.OK ? InlineCoverage.ALL : InlineCoverage.PARTIAL;
    }

    /** @param typeSwitch the call that this one is an arm or the fallback of */
    private void add(Call call, CallSite parent, @Nullable VirtualCall typeSwitch) {
        boolean isTypeSwitch = !call.isInlined() && !call.calls().isEmpty();
        VirtualCall virtualCall =
                typeSwitch != null || (!isTypeSwitch && call.receivers().isEmpty())
                        ? typeSwitch
                        : VirtualCall.ofShares(call.receivers());
        if (virtualCall != null && isTypeSwitch) {
            virtualCall.guardBy(null);
        }
        CallSite site = parent;
        if (!isTypeSwitch || call.isAlive()) {
            site = siteOf(call, parent, typeSwitch != null);
            site.virtualCall = virtualCall;
            site.arm = typeSwitch != null && !call.isIndirect() ? 0 : VirtualCall.NO_ARM;
        }
        CallSite body = isTypeSwitch ? parent : site;
        // Below an intrinsic stand the calls of Graal's own snippet.
        if (isTypeSwitch || site.isInlined()) {
            call.calls().forEach(inner -> add(inner, body, isTypeSwitch ? virtualCall : null));
        }
    }

    private CallSite siteOf(Call call, CallSite parent, boolean isOfTypeSwitch) {
        RunMethod callee =
                call.callee() == null ? null : known.calledAt(call.callee(), parent.callee, call.offset(), recorded);
        CallSite site = new CallSite(Verdict.DIRECT_CALL, callee);
        site.parent = parent;
        site.caller = parent.callee;
        site.offset = call.offset();
        // Graal inlines bottom-up, in two phases, and its tree keeps no trace of that order.
        site.isInOrder = false;
        if (callee != null) {
            site.bytes = bytesOf(callee);
            site.sizeSource = callee.isSizedByClassFile ? "classpath" : null;
        }
        site.verdict = verdictOn(call, isOfTypeSwitch);
        site.reasonDetail = figuresOf(call.reason(), site.verdict.reason());
        tree.sites.add(site);
        return site;
    }

    private int bytesOf(RunMethod method) {
        if (method.bytes() == RunMethod.UNKNOWN) {
            method.sawBytesInClassFile(classFiles.bytecodeLength(method.name));
        }
        return method.bytes();
    }

    private static Verdict verdictOn(Call call, boolean isOfTypeSwitch) {
        if (call.reason() == null && !call.isInlined()) {
            return withoutReason(call);
        }
        Verdict verdict = Verdict.of(call.isInlined(), call.reason());
        if (!verdict.isUnexplained()) {
            return verdict;
        } else if (!call.isAlive()) {
            return verdict.replaced();
        }
        return isOfTypeSwitch && call.isIndirect()
                ? new Verdict(Outcome.REFUSED, verdict.reason(), Reasons.NOT_DIRECT)
                : verdict;
    }

    /** The call is not the parser's. If it is gone, it was one of the macros that stand for a method of the JDK. */
    private static Verdict withoutReason(Call call) {
        return !call.isAlive() ? Verdict.INTRINSIC : call.isIndirect() ? Verdict.VIRTUAL_CALL : Verdict.DIRECT_CALL;
    }

    private static @Nullable String figuresOf(@Nullable String text, @Nullable String reason) {
        return text == null || reason == null || text.length() == reason.length()
                ? null
                : text.substring(reason.length() + " (".length(), text.length() - 1);
    }
}
