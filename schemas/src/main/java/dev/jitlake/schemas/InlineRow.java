package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A decision at a call site, in a compile's last attempt. */
public final class InlineRow implements Row {
    @Meaning("The compilation.")
    @Encoded(Encoded.As.DELTAS)
    public int compileId;

    @Meaning("Position in the order of the decisions, from 1.")
    @Encoded(Encoded.As.DELTAS)
    public int ordinal;

    @Meaning(
            "The row of the inlined body that holds the call. NULL for a call in the root, or if the parent is unknown.")
    @Encoded(Encoded.As.DELTAS)
    public @Nullable Integer parentOrdinal;

    @Meaning("1 for a call in the root. NULL if the parent is unknown.")
    public @Nullable Integer depth;

    @Meaning("Hash of the root and the path of (offset, callee, occurrence), equal from run to run.")
    @Encoded(Encoded.As.PLAIN)
    public long siteId;

    @Meaning(
            "False if an offset, a parent or the root's identity is uncertain, so that `site_id` cannot be matched across runs.")
    public boolean siteExact;

    @Meaning("The method that holds the call. NULL if unknown.")
    public @Nullable Long callerId;

    @Meaning("The method called. NULL if the runtime does not name it.")
    public @Nullable Long calleeId;

    @Meaning("Bytecode or IL offset of the call in the caller.")
    public @Nullable Integer callOffset;

    @Meaning(
            "Bytecode or IL length of the callee. 0 for a native method of HotSpot's. NULL if unknown, if the trace names the wrong callee, if it is abstract, and on .NET for any method without IL.")
    public @Nullable Integer calleeBytes;

    @Meaning("Where `callee_bytes` comes from, such as `log`, `classpath` or `table:token`.")
    public @Nullable String calleeBytesSource;

    @Meaning("The root's size plus all that was inlined before this decision. NULL if one of those sizes is unknown.")
    @Encoded(Encoded.As.DELTAS)
    public @Nullable Integer treeBytesBefore;

    @Meaning(
            "`inlined`, `refused`, `intrinsic` (the compiler put code of its own, or none, in the call's place) or `called` (left as a call; the runtime gave no verdict).")
    public Outcome outcome;

    @Meaning("The runtime's own text, if it gave one.")
    public @Nullable String reason;

    @Meaning(
            "What lies behind RyuJIT's `noinline per IL/cached result`: the callee's permanent refusal in the run, or `marked NoInlining`. NULL if unknown, and for every other reason.")
    public @Nullable String cachedCause;

    @Meaning(
            "The reason, or its `cached_cause`, in a vocabulary that the runtimes share; `other` for a text that jitlake does not know.")
    public @Nullable String reasonClass;

    @Meaning(
            "Profiled executions of this call: in an arm of a guarded call, those on its receiver type. NULL without a profile.")
    public @Nullable Long callCount;

    @Meaning("Profiled invocations of the caller. NULL without a profile.")
    public @Nullable Long callerCount;

    @Meaning("False if `parent_ordinal` and `depth` are inferred or unknown.")
    public boolean treeExact;

    @Meaning(
            "The knob behind RyuJIT's `too many il bytes` at this site, or `none` if no knob would lift it. NULL for every other reason, and where only `run_reasons` can say.")
    public @Nullable String limitFlag;

    @Meaning(
            "The factor by which C2 raised the site's count before comparing it, for the caller's invocations before its profile began. NULL except in C2's log, where an inlined call of the same caller shows it.")
    public @Nullable Double countScale;

    @Meaning("Invocations of the callee, from all its callers, as C2 saw them. NULL except in C2's log.")
    public @Nullable Long calleeCount;

    @Meaning("The compilation whose code the callee had then. NULL if it had none, and except in C2's log.")
    public @Nullable Integer calleeCompileId;

    @Meaning(
            "Nodes that C2 had made for the whole compilation by the end of this inlined body. NULL except in C2's log, and on JDK 11 to 21.")
    public @Nullable Integer parseNodes;

    @Meaning(
            "The figures that Graal gives in brackets after its `reason`, such as `nodes=57 <= 128.6`. NULL except in its optimization log.")
    public @Nullable String reasonDetail;

    @Meaning(
            "Profiled executions of the whole site, where `call_count` is only an arm's part. NULL elsewhere, so `coalesce(site_count, call_count)` is the count that C2's rules used.")
    public @Nullable Long siteCount;

    @Meaning(
            "True for an arm of a guarded call: it is reached through a test for a receiver type that a profile predicts. NULL for any other call, and if the trace does not tell.")
    public @Nullable Boolean isGuarded;

    public InlineRow(Outcome outcome) {
        this.outcome = outcome;
    }

    /** The count that C2's rules used, which at a guarded call is that of all its arms. */
    public @Nullable Long countOfSite() {
        return siteCount != null ? siteCount : callCount;
    }
}
