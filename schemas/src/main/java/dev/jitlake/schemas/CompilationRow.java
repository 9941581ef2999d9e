package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A compile attempt. */
public final class CompilationRow implements Row {
    @Meaning("Unique within the run. On HotSpot it is the VM's own id.")
    @Encoded(Encoded.As.DELTAS)
    public int compileId;

    @Meaning("The root method.")
    @Encoded(Encoded.As.PLAIN)
    public final long methodId;

    @Meaning("`c1`, `c2`, `jvmci`, `ryujit` or `testarossa`. NULL for a native wrapper of HotSpot's.")
    public @Nullable String compiler;

    @Meaning(
            "The runtime's tier number. HotSpot: 1 to 3 are C1 (2 and 3 add profiling code), 4 is C2 or JVMCI. OpenJ9: the optimisation level, from 0 (`no-opt`) to 5 (`scorching`).")
    public @Nullable Integer tier;

    @Meaning("The tier's name, on runtimes that name their tiers.")
    public @Nullable String tierName;

    @Meaning(
            "`forced` if a bulk driver asked for the compile, `frozen` if it was repeated in a warmed VM that was held still, `recorder` if the recording itself caused it, or Graal by running as Java code, else `natural`. NULL if the trace cannot tell.")
    public @Nullable Regime regime;

    @Meaning("True for an on-stack replacement.")
    public boolean isOsr;

    @Meaning(
            "True if .NET's background compiler made it to move the method up a tier. NULL on other runtimes, and without tiering events.")
    public @Nullable Boolean isPromotion;

    @Meaning("Bytecode offset of the OSR entry, where known.")
    public @Nullable Integer osrOffset;

    @Meaning("True if a compile server did the work.")
    public @Nullable Boolean isRemote;

    @Meaning(
            "`ok`, `failed`, `stale` (dropped from the queue), `unfinished` (the trace lacks its end), `wrapper` (native stub) or `loaded` (AOT code).")
    public CompileStatus status = CompileStatus.OK;

    @Meaning("The runtime's text for a failed or stale compile.")
    public @Nullable String failureReason;

    @Meaning("1 plus the number of retries within the compile. NULL if it never began or the trace does not say.")
    public @Nullable Integer attempts;

    @Meaning("Start of the compile, since the start of the process.")
    @Encoded(Encoded.As.DELTAS)
    public @Nullable Long startedNs;

    @Meaning("Wait in the compile queue.")
    public @Nullable Long queueNs;

    @Meaning("Wall time of the compile, all attempts included. On .NET, without the compilations that ran within it.")
    public @Nullable Long jitTimeNs;

    @Meaning(
            "Where `jit_time_ns` comes from: `jfr`, `log` (1 ms steps, also from PrintCompilation2), `cpu` (the compiler thread's CPU time, in a pass), `nettrace`, `vlog` or `inline_data`.")
    public @Nullable String timeSource;

    @Meaning("Bytecode or IL length of the root alone.")
    public @Nullable Integer bytecodeBytes;

    @Meaning(
            "Sum of `callee_bytes` over the rows with outcome `inlined`. NULL if one of them is unknown or missing, unless OpenJ9 gives its own total.")
    public @Nullable Integer inlinedBytes;

    @Meaning(
            "Number of rows with outcome `inlined`, or RyuJIT's own count where its text lists no decisions. NULL if unknown.")
    public @Nullable Integer inlineCount;

    @Meaning("Number of rows with outcome `refused`. NULL unless `inline_coverage` is `all`.")
    public @Nullable Integer refusalCount;

    @Meaning("Number of rows with outcome `intrinsic`. NULL if the trace does not report them all.")
    public @Nullable Integer intrinsicCount;

    @Meaning("Machine code size; `nmsize` on HotSpot. NULL without installed code, or from JFR alone.")
    public @Nullable Integer codeBytes;

    @Meaning("What .NET allocated for the code and its data, padding included. NULL on other runtimes.")
    public @Nullable Long allocatedBytes;

    @Meaning(
            "JFR's `codeSize`, or PrintCompilation2's first size: code plus debug and handler tables, which `DebugNonSafepoints` enlarges. Not comparable with `code_bytes`.")
    public @Nullable Integer jfrCodeBytes;

    @Meaning(
            "HotSpot's own total of inlined bytecode. It counts C2's intrinsics, and a forced callee as 1 byte. Graal's is another measure, which includes the root.")
    public @Nullable Integer vmInlinedBytes;

    @Meaning("Which decisions the trace holds: `all`, `successes`, `partial` or `none`.")
    public InlineCoverage inlineCoverage = InlineCoverage.NONE;

    @Meaning("Working memory that OpenJ9's compiler used. NULL on other runtimes.")
    public @Nullable Long scratchBytes;

    @Meaning("Working memory that it reserved from the system.")
    public @Nullable Long scratchReservedBytes;

    @Meaning(
            "Nodes that C2 had made by the end of the root's bytecode, before any late inline. NULL except in C2's log, and on JDK 11 to 21.")
    public @Nullable Integer parseNodes;

    @Meaning(
            "Peak working memory of HotSpot's compiler: JFR's `arenaBytes`. NULL unless the JDK has it, as 25 does, and ran with `-XX:CompileCommand=MemStat,*.*`.")
    public @Nullable Long arenaBytes;

    @Meaning(
            "The instructions, without the stubs and constants that `code_bytes` has too. NULL except from HotSpot's log and PrintCompilation2.")
    public @Nullable Integer instructionBytes;

    @Meaning("When HotSpot installed the code, since the start of the process. From JFR alone, the compile's end.")
    @Encoded(Encoded.As.DELTAS)
    public @Nullable Long installedNs;

    @Meaning(
            "When the code was made not entrant, so that no new call ran it. NULL if it was kept, or the time is unknown.")
    public @Nullable Long notEntrantNs;

    @Meaning("HotSpot's own text for why, which JDK 25 gives and 21 does not.")
    public @Nullable String notEntrantReason;

    @Meaning(
            "What became of the code: `kept` (the trace shows no end), `replaced` (by newer code of the method), `trap` (thrown away by one), `invalidated` (as by a class that broke a dependency), `unloaded` (freed by the garbage collector, as cold or with its class), `tool` (thrown away by an experiment or the recorder) or `other` (ended for another or an unknown cause). NULL without installed code, on other runtimes, and where the trace would not show an end.")
    public @Nullable Fate fate;

    @Meaning("True if `fate` is concluded from the events around it, and false if the VM says so.")
    public @Nullable Boolean isFateInferred;

    @Meaning("Number of its rows in `eliminations`. NULL if the trace cannot tell: anywhere but in C2's log.")
    public @Nullable Integer eliminationCount;

    @Meaning(
            "The profile that RyuJIT says it used: `dynamic`, `static`, `synthesized` or `none`. An EventPipe trace alone shows only `instrumented`: the method had gathered a profile. NULL if unknown, and on other runtimes.")
    public @Nullable String profileKind;

    public CompilationRow(int compileId, long methodId) {
        this.compileId = compileId;
        this.methodId = methodId;
    }
}
