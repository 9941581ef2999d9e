package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The run of a process that left only text, or of a research file. */
final class TextRun implements RunPlan {
    private final List<Trace> texts;

    /** @param texts the richest first */
    TextRun(List<Trace> texts) {
        this.texts = texts;
    }

    @Override
    public String runId() {
        return Ids.run("coreclr", texts.get(0).probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return texts;
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        Set<Listing> listings = listingsOf(texts);
        Merge merge = new Merge(listings.equals(Set.of(Listing.DATASET)) ? List.of() : texts.stream().map(Trace::source).toList()).alone();
        TextMethods methods = new TextMethods();
        List<CompilationRow> compilations = new ArrayList<>();
        for (Compile compile : merge.compiles) {
            compilations.add(row(compile, compilations.size() + 1, methods.root(compile.root)));
        }
        TreeRows trees = new TreeRows(methods, sink);
        new DetailRows(
                        merge,
                        position -> position + 1,
                        (tree, position) -> trees.emit(
                                tree,
                                merge.compiles.get(position),
                                compilations.get(position),
                                merge.withRefusals.contains(tree.listing)),
                        sink)
                .emit(texts, labels, "several of the run's compilations fit, or none for certain");
        methods.emit(sink);
        compilations.forEach(sink::add);

        RunKind kind = listings.contains(Listing.DATASET) ? RunKind.DATASET : RunKind.PROCESS;
        RunRow run = new RunRow(kind, "coreclr", labels, new TreeMap<>());
        run.instrumentation = Listing.formatOf(listings);
        run.flags.putAll(texts.get(0).source().setting().knobs());
        addFlags(run, merge);
        return run;
    }

    static Set<Listing> listingsOf(List<Trace> texts) {
        Set<Listing> listings = EnumSet.noneOf(Listing.class);
        texts.forEach(text -> listings.addAll(TextProbes.listingsOf(text)));
        return listings;
    }

    static void addFlags(RunRow run, Merge merge) {
        if (merge.dump != null && merge.dump.limit != null) {
            run.flags.put("JitInlineLimit", merge.dump.limit.toString());
        }
        run.jitSettings = Configuration.ofSettings(run.runtime, run.runtimeVersion, run.flags);
    }

    private static CompilationRow row(Compile compile, int compileId, long methodId) {
        CompilationRow row = new CompilationRow(compileId, methodId);
        row.compiler = "ryujit";
        if (compile.tier != null) {
            compile.tier.applyTo(row);
        } else if (compile.isOptimized != null) {
            // Not a tier, but enough to keep jobs from pooling the two kinds of code.
            row.tierName = compile.isOptimized ? "optimized" : "unoptimized";
        }
        row.osrOffset = compile.osrOffset;
        row.bytecodeBytes = compile.root.ilBytes;
        row.codeBytes = compile.codeBytes;
        row.inlineCount = compile.inlineCount;
        row.inlinedBytes = Objects.equals(compile.inlineCount, 0) ? 0 : null;
        row.jitTimeNs = compile.timeNs;
        row.timeSource = compile.timeNs == null ? null : "inline_data";
        return row;
    }
}
