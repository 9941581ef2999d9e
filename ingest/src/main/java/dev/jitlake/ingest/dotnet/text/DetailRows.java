package dev.jitlake.ingest.dotnet.text;

import static java.util.Objects.requireNonNull;

import dev.jitlake.ingest.dotnet.listing.Compile;
import dev.jitlake.ingest.dotnet.listing.DamagedLineException;
import dev.jitlake.ingest.dotnet.listing.Entry;
import dev.jitlake.ingest.dotnet.listing.InlineData;
import dev.jitlake.ingest.dotnet.listing.Listing;
import dev.jitlake.ingest.dotnet.listing.MethodRef;
import dev.jitlake.ingest.dotnet.listing.Node;
import dev.jitlake.ingest.dotnet.listing.TextScan;
import dev.jitlake.ingest.dotnet.listing.TrialColumns;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.InlineTrialRow;
import dev.jitlake.schemas.PhaseRow;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The second pass over a run's texts: emits what was too much to keep in memory, now that compilations have ids. */
final class DetailRows {
    /** A folder that stands for one run of a limit sweep, or for one shard of that. */
    private static final Pattern STEP_OF_SWEEP =
            Pattern.compile("(?i)/(\\w*limit[-_=]?\\p{XDigit}+|k[-_=]?[0-9]+|repeat=[^/]*)(?=/)");

    private record Counter(String name, @Nullable String key) {}

    private final Merge merge;
    private final Map<Compile, CompilationRow> rows;
    private final TreeRows trees;
    private final RowSink sink;
    private final Map<Counter, Long> counters = new LinkedHashMap<>();
    private final @Nullable TrialColumns policyColumns;
    private String series = "";
    private int unplaced;
    private int unnamedValues;

    DetailRows(Merge merge, Map<Compile, CompilationRow> rows, TextMethods methods, RowSink sink) {
        this.merge = merge;
        this.rows = rows;
        this.trees = new TreeRows(methods, sink);
        this.sink = sink;
        this.policyColumns = merge.dump == null || merge.dump.columns == null ? null : merge.dump.columns.ofPolicy();
    }

    /** Reads the texts; {@code whyUnplaced} ends the remark on entries that are none of the run's compilations. */
    void emit(List<Trace> texts, Map<String, String> labels, String whyUnplaced) throws IOException {
        for (Trace text : texts) {
            series = seriesOf(text.source(), labels);
            unplaced = 0;
            unnamedValues = 0;
            TextScan.of(text.open(), this::add).report(text);
            if (unplaced > 0) {
                text.remark("no compilation for " + Trace.count(unplaced, "row") + ": " + whyUnplaced);
            }
            if (unnamedValues > 0) {
                text.remark("kept only the IL size of " + Trace.count(unnamedValues, "inline")
                        + ": the run has no JitInlineDumpData header that names their values");
            }
        }
        counters.forEach((counter, value) -> sink.add(new CounterRow(counter.name, counter.key, value)));
    }

    /** The limit sweep that a file is of. */
    private static String seriesOf(Source source, Map<String, String> labels) {
        String folder = Source.folderOf(Probe.Slice.wholeOf(source.name()));
        String ofSweep = STEP_OF_SWEEP.matcher(folder).replaceAll("").replaceFirst("(?s)(?<=.)/$", "");
        return labels.getOrDefault("series", labels.getOrDefault("target", ofSweep));
    }

    private void add(Entry entry) {
        Compile compile = merge.next(entry.listing);
        CompilationRow compilation = rows.get(compile);
        if (entry.listing == Listing.DATA_TREE) {
            addTrialsOfNodes(entry, compile);
        }
        for (InlineTrialRow trial : entry.trials) {
            trial.series = series;
            boolean isOwnTree = compile != null && compile.treeListing == entry.listing && trial.inlineOrdinal != null;
            if (!isOwnTree) {
                trial.inlineOrdinal = compile == null ? null : compile.ordinalOf(trial.version);
            }
            trial.compileId = compilation == null ? null : compilation.compileId;
            sink.add(trial);
        }
        if (compile == null || compilation == null) {
            unplaced += entry.listing == Listing.DATASET ? 0 : 1;
            return;
        }
        entry.phases.forEach((phase, cycles) -> {
            PhaseRow row = new PhaseRow(compilation.compileId, phase);
            row.cycles = cycles;
            sink.add(row);
        });
        entry.counters.forEach(row -> counters.merge(new Counter(row.name, row.key), row.value, Long::sum));
        if (compile.treeListing == entry.listing) {
            trees.emit(entry, compile, compilation, merge.withRefusals.contains(entry.listing));
        }
    }

    /** The data form prints the policy's values for every inline; the last may already have a full row. */
    private void addTrialsOfNodes(Entry tree, @Nullable Compile compile) {
        for (Node node : tree.nodes) {
            boolean hasFullRow =
                    compile != null && compile.lastInlinee != null && Objects.equals(compile.inlineCount, node.version);
            if (node.data == null || node.data.isEmpty() || node.version == 0 || hasFullRow) {
                continue;
            }
            InlineTrialRow trial = trialOf(node.data);
            if (trial == null) {
                unnamedValues++;
                continue;
            }
            InlineData dump = requireNonNull(merge.dump);
            trial.version = node.version;
            trial.policy = dump.policy;
            trial.inlineLimit = dump.limit;
            trial.rootToken =
                    compile == null || compile.root.token == null ? null : MethodRef.tokenText(compile.root.token);
            tree.trials.add(trial);
        }
    }

    private @Nullable InlineTrialRow trialOf(String values) {
        try {
            return policyColumns == null ? null : policyColumns.parse(values);
        } catch (DamagedLineException e) {
            return null;
        }
    }
}
