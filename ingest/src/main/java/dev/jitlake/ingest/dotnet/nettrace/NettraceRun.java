package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.eventpipe.TraceHeader;
import dev.jitlake.ingest.dotnet.events.EventScan;
import dev.jitlake.ingest.dotnet.events.JitTotals;
import dev.jitlake.ingest.dotnet.metadata.MetadataFiles;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.Knobs;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The run that one trace gives. A method's row comes before the first row that refers to it. */
public record NettraceRun(Trace trace, MetadataFiles metadata) implements RunPlan {
    private static final int MODULES_IN_A_MESSAGE = 3;

    /** The trees of 10.0 have stray memory in place of the offsets. */
    private static final Set<Integer> VERSIONS_WITH_OFFSETS = Set.of(8, 9);

    @Override
    public String runId() {
        return Ids.run("coreclr", trace.probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return List.of(trace);
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        try (Content content = trace.open();
                EventScan scan = new EventScan(recording().unreadable())) {
            NettraceFile file = new NettraceFile(content);
            TraceHeader header = file.header;
            NettraceFile.Totals totals = scan.read(file);
            // Traces that were recorded by hand, or by an earlier release, have their knobs as labels at most.
            Map<String, String> knobs = Knobs.among(labels);
            knobs.putAll(trace.source().setting().knobs());
            reportLoss(totals, emit(scan, header, knobs, sink));
            sink.add(new CounterRow("events", null, totals.events()));

            RunRow run = new RunRow(RunKind.PROCESS, "coreclr", labels, new TreeMap<>());
            run.runtimeVersion = scan.version;
            run.flags.putAll(trace.source().setting().knobs());
            run.jitSettings = Configuration.ofSettings(run.runtime, run.runtimeVersion, run.flags);
            run.startedAt = header.startedAt();
            run.pid = header.pid() == TraceHeader.NO_PID ? null : header.pid();
            run.instrumentation = recording().instrumentation(scan.samples.hasCpuSamples());
            run.lostEvents = totals.lostEvents();
            return run;
        }
    }

    private Recording recording() {
        return (Recording) Objects.requireNonNull(trace.probe().detail());
    }

    private CompileRows emit(EventScan scan, TraceHeader header, Map<String, String> knobs, RowSink sink) {
        Modules modules = trace.source().setting().modules();
        IlSizes sizes = sizes(scan, modules);
        scan.code.seal();
        Recorder recorder = new Recorder(scan.symbols.names, scan.symbols.roots, scan.samples.hasCpuSamples());
        ForcedMethods forced = new ForcedMethods(modules.forced());
        Regimes regimes = new Regimes(scan, recorder, forced);
        MethodIds methods = new MethodIds(scan.symbols.names.size(), sizes, forced, sink);
        if (!new Profile(scan, recorder, regimes, methods).emit(sink) && !scan.hasRundown) {
            trace.remark("has no rundown, so samples in precompiled code have no method");
        }
        if (recording() != Recording.EVENT_PIPE) {
            trace.remark("the samples of collect-linux are not read, since no rundown names their frames");
        }
        regimes.followCalls();
        DynamicPgo pgo = new DynamicPgo(scan, sizes, knobs);
        IlLimits limits = new IlLimits(scan.majorVersion, knobs, pgo, sizes);
        boolean hasOffsets = VERSIONS_WITH_OFFSETS.contains(scan.majorVersion);
        InlineRows.Run run = new InlineRows.Run(scan.symbols, methods, sizes, limits, hasOffsets, sink);
        CompileRows rows = new CompileRows(scan, run, header, regimes, pgo);
        rows.emit();
        ReceiverRows.emit(scan, methods, sink);
        JitTotals totals = scan.jit.totals;
        totals.emit(sink);
        if (totals.started == 0) {
            trace.remark((totals.loaded == 0
                            ? "has no JIT events of level 5; "
                            : "has no starts of compilations, and so no times; ")
                    + NettraceProbes.ADVICE);
        } else if (!totals.hasDecisions() && recording() != Recording.LOSSY_USER_EVENTS) {
            trace.remark("has no inlining events; " + NettraceProbes.ADVICE);
        }
        return rows;
    }

    private IlSizes sizes(EventScan scan, Modules modules) {
        if (!scan.jit.totals.hasDecisions() && !scan.jit.totals.hasTier0) {
            return new IlSizes(scan.symbols, Map.of());
        }
        trace.needsSizes(modules);
        BuildCheck check = new BuildCheck(scan.symbols, metadata.open(modules, trace::remark));
        if (!check.mismatched.isEmpty()) {
            int more = check.mismatched.size() - MODULES_IN_A_MESSAGE;
            String names = check.mismatched.stream().limit(MODULES_IN_A_MESSAGE).collect(Collectors.joining(", "));
            trace.remark("the IL sizes at hand are of another build of " + names
                    + (more > 0 ? " and " + more + " more" : "") + ", and were left out");
        } else if (!scan.jit.totals.hasDecisions()) {
            // The advice to record them says enough.
            return new IlSizes(scan.symbols, check.accepted);
        } else if (scan.symbols.modules.all.stream().allMatch(module -> module.path.isEmpty())) {
            trace.remark("names no module, so callees have no IL size; add the loader's keyword, 0x8");
        } else if (check.accepted.isEmpty()) {
            trace.remark("callees have no IL size; name the runtime's and the program's folders with --assemblies,"
                    + " or a table with --il-sizes");
        }
        return new IlSizes(scan.symbols, check.accepted);
    }

    private void reportLoss(NettraceFile.Totals totals, CompileRows rows) {
        if (totals.cutShort()) {
            trace.partial("byte " + totals.bytes() + ": the trace stops early, as that of a killed process does; kept "
                    + rows.finished + " compilations");
        } else if (totals.hasTrailingBytes()) {
            trace.partial("byte " + totals.bytes() + ": more follows the end of the trace, and was not read");
        }
        if (recording() == Recording.LOSSY_USER_EVENTS) {
            trace.partial("collect-linux lost " + totals.lostEvents() + " events, and does not say where; kept "
                    + rows.finished + " compilations, but no inline decisions; record one process, or fewer events");
        } else if (totals.lostEvents() > 0) {
            trace.partial("the runtime lost " + totals.lostEvents() + " events; kept " + rows.finished
                    + " whole compilations; raise DOTNET_EventPipeCircularMB, or --buffersize of dotnet-trace");
        } else if (!totals.cutShort() && rows.unfinished > 0) {
            trace.remark(Trace.count(rows.unfinished, "compilation")
                    + " never ended: the JIT threw, or the recording stopped");
        }
    }
}
