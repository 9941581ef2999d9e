package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.dotnet.listing.Compile;
import dev.jitlake.ingest.dotnet.listing.Listing;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The run of a process's texts, or of a research file.
 *
 * @param texts the richest first
 * @param trace the process's EventPipe trace, if there is one: it gives the rows, and the texts add phases and data
 */
public record TextRun(List<Trace> texts, @Nullable RunPlan trace) implements RunPlan {
    public TextRun {
        texts = texts.stream()
                .sorted(Comparator.comparing(
                        text -> Listing.of(text.probe().format()).get(0)))
                .toList();
    }

    @Override
    public String runId() {
        return trace != null
                ? trace.runId()
                : Ids.run("coreclr", texts.get(0).probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return trace == null
                ? texts
                : Stream.concat(trace.traces().stream(), texts.stream()).toList();
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        Set<Listing> listings = EnumSet.noneOf(Listing.class);
        texts.forEach(text -> listings.addAll(Listing.of(text.probe().format())));
        // A research file has no compilations to merge.
        List<Source> sources = listings.equals(Set.of(Listing.DATASET))
                ? List.of()
                : texts.stream().map(Trace::source).toList();
        TracedCompiles traced = new TracedCompiles(sink);
        RunRow run = trace == null ? untracedRun(listings, labels) : trace.read(traced, labels);
        Map<Compile, CompilationRow> rows = traced.compiles();
        Merge merge = new Merge(sources, trace == null ? null : rows.keySet());

        TextMethods methods = new TextMethods();
        for (Compile compile : merge.compiles) {
            int id = rows.size() + 1;
            fill(rows.computeIfAbsent(compile, own -> untracedRow(own, id, methods.root(own.root))), compile);
        }
        String whyUnplaced = trace == null
                ? "several of the run's compilations fit, or none for certain"
                : "the trace gives the rows, and lacks these or has several that fit";
        new DetailRows(merge, rows, methods, sink).emit(texts, labels, whyUnplaced);
        methods.emit(sink);
        rows.values().forEach(sink::add);

        run.instrumentation = (trace == null ? "" : run.instrumentation + "+") + Listing.formatOf(listings);
        if (merge.dump != null && merge.dump.limit != null) {
            run.flags.put("JitInlineLimit", merge.dump.limit.toString());
        }
        run.jitSettings = Configuration.ofSettings(run.runtime, run.runtimeVersion, run.flags);
        return run;
    }

    private RunRow untracedRun(Set<Listing> listings, Map<String, String> labels) {
        RunKind kind = listings.contains(Listing.DATASET) ? RunKind.DATASET : RunKind.PROCESS;
        return new RunRow(
                kind,
                "coreclr",
                labels,
                new TreeMap<>(texts.get(0).source().setting().knobs()));
    }

    private static CompilationRow untracedRow(Compile compile, int compileId, long methodId) {
        CompilationRow row = new CompilationRow(compileId, methodId);
        row.compiler = "ryujit";
        if (compile.isOptimized != null) {
            // Not a tier, but enough to keep jobs from pooling the two kinds of code.
            row.tierName = compile.isOptimized ? "optimized" : "unoptimized";
        }
        row.osrOffset = compile.osrOffset;
        row.codeBytes = compile.codeBytes;
        row.inlinedBytes = Objects.equals(compile.inlineCount, 0) ? 0 : null;
        row.jitTimeNs = compile.timeNs;
        row.timeSource = compile.timeNs == null ? null : "inline_data";
        return row;
    }

    private static void fill(CompilationRow row, Compile compile) {
        row.inlineCount = row.inlineCount != null ? row.inlineCount : compile.inlineCount;
        row.bytecodeBytes = compile.root.ilBytes;
        row.profileKind = compile.profileKind != null ? compile.profileKind : row.profileKind;
        if (compile.tier != null) {
            // The JIT knows what the runtime does not: that it instrumented a loop by itself.
            compile.tier.applyTo(row);
            row.osrOffset = compile.osrOffset;
        }
    }
}
