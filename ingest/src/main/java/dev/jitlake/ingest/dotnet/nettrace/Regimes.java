package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.clr.Tier;
import dev.jitlake.ingest.dotnet.events.Compile;
import dev.jitlake.ingest.dotnet.events.EventScan;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Root;
import dev.jitlake.schemas.Regime;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says why each method was compiled, from the stack on which its compilation began. A method is compiled for whoever
 * calls it first, so one that the tracing called first is the program's again if it is on a stack of the program's, or
 * if such a method called it. Without precompiled code, that is most of what the tracing compiles.
 */
final class Regimes {
    private final Recorder recorder;
    private final ForcedMethods forced;

    /** By {@link Compile#number}. */
    private final BitSet begunByRecorder = new BitSet();

    /** By {@link Root#index}. */
    private final BitSet runByProgram = new BitSet();

    /** The calls that the recorder's stacks show. */
    private final Map<Root, Set<Root>> callees = new HashMap<>();

    Regimes(EventScan scan, Recorder recorder, ForcedMethods forced) {
        this.recorder = recorder;
        this.forced = forced;
        long startUpEnd = scan.hasRundown ? Long.MIN_VALUE : endOfStartUp(scan);
        scan.starts.forEach(scan.symbols, scan.code, start -> {
            forced.add(start);
            @Nullable Root[] frames = start.frames();
            boolean isInUnnamedStartUp = start.ticks() <= startUpEnd && frames[frames.length - 1] == null;
            if (isInUnnamedStartUp || recorder.owns(frames) || recorder.isSamplersStop(start.root())) {
                begunByRecorder.set(start.number());
                addCalls(frames);
            } else {
                // A promotion has no stack, and counts: calls are counted only once start-up is over.
                ranInProgram(frames);
            }
        });
    }

    /**
     * Without a rundown, precompiled frames have no names. The tracing's start-up then shows by its stubs: this is the
     * time of the last one before any method of the program's.
     */
    private static long endOfStartUp(EventScan scan) {
        long[] end = {Long.MIN_VALUE};
        boolean[] hasProgramBegun = {false};
        scan.starts.forEach(scan.symbols, scan.code, start -> {
            MethodName name = start.root().name();
            hasProgramBegun[0] |= !name.isDynamic && !start.root().module().isCoreLibrary();
            if (!hasProgramBegun[0] && Recorder.describesEvents(name)) {
                end[0] = start.ticks();
            }
        });
        return end[0];
    }

    private void addCalls(@Nullable Root[] frames) {
        for (int i = 1; i < frames.length; i++) {
            Root callee = frames[i - 1];
            Root caller = frames[i];
            if (callee != null && caller != null && !recorder.isOwnCode(callee)) {
                callees.computeIfAbsent(caller, unused -> new HashSet<>()).add(callee);
            }
        }
    }

    /** Takes a stack that is not the recorder's. */
    void ranInProgram(@Nullable Root[] frames) {
        for (Root frame : frames) {
            if (frame != null && !recorder.isSamplersStop(frame)) {
                runByProgram.set(frame.index());
            }
        }
    }

    /** To be called after the last stack. */
    void followCalls() {
        Deque<Root> open = new ArrayDeque<>();
        callees.keySet().stream().filter(root -> runByProgram.get(root.index())).forEach(open::add);
        while (!open.isEmpty()) {
            for (Root callee : callees.getOrDefault(open.remove(), Set.of())) {
                if (!runByProgram.get(callee.index())) {
                    runByProgram.set(callee.index());
                    open.add(callee);
                }
            }
        }
    }

    Regime of(Compile compile) {
        if (forced.contains(compile.root)) {
            return Regime.FORCED;
        }
        boolean isNeededAnyway = runByProgram.get(compile.root.index()) && compile.tier() != Tier.OSR;
        boolean isRecorders =
                compile.hasStart ? begunByRecorder.get(compile.number) : recorder.owns(new Root[] {compile.root});
        return isRecorders && !isNeededAnyway && isOfRuntime(compile.root) ? Regime.RECORDER : Regime.NATURAL;
    }

    /** The program's own code is never left out, not even a hook that the tracing calls. */
    private static boolean isOfRuntime(Root root) {
        String module = root.module().fileName();
        return root.name().isDynamic || (module.isEmpty() ? root.name().definedType : module).startsWith("System.");
    }
}
