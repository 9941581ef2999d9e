package dev.jitlake.ingest.dotnet.text;

import static java.util.Objects.requireNonNull;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.InlineTrialRow;
import dev.jitlake.schemas.PhaseRow;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The second pass over a run's texts: emits what was too much to keep in memory, now that compilations have ids. */
final class DetailRows {
    private record Counter(String name, @Nullable String key) {}

    private final Merge merge;
    private final IntUnaryOperator compileIds;
    private final BiConsumer<Entry, Integer> trees;
    private final RowSink sink;
    private final Map<Listing, Integer> entries = new EnumMap<>(Listing.class);
    private final Map<Counter, Long> counters = new LinkedHashMap<>();
    private final @Nullable TrialColumns policyColumns;
    private String series = "";
    private int unplaced;
    private int unnamedValues;

    /**
     * Prepares the pass.
     *
     * @param compileIds the id for a position in the merge
     * @param trees takes each entry that is the tree of its compilation, with that position
     */
    DetailRows(Merge merge, IntUnaryOperator compileIds, BiConsumer<Entry, Integer> trees, RowSink sink) {
        this.merge = merge;
        this.compileIds = compileIds;
        this.trees = trees;
        this.sink = sink;
        this.policyColumns = merge.dump == null || merge.dump.columns == null ? null : merge.dump.columns.ofPolicy();
    }

    /** Reads the texts; {@code whyUnplaced} ends the remark on entries that are none of the run's compilations. */
    void emit(List<Trace> texts, Map<String, String> labels, String whyUnplaced) throws IOException {
        for (Trace text : texts) {
            series = Series.of(text.source(), labels);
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

    private void add(Entry entry) {
        int position = merge.positionOf(entry.listing, entries.merge(entry.listing, 1, Integer::sum) - 1);
        Compile compile = position < 0 ? null : merge.compiles.get(position);
        if (entry.listing == Listing.DATA_TREE) {
            addTrialsOfNodes(entry, compile);
        }
        for (InlineTrialRow trial : entry.trials) {
            trial.series = series;
            boolean isOwnTree = compile != null && compile.treeListing == entry.listing && trial.inlineOrdinal != null;
            if (!isOwnTree) {
                trial.inlineOrdinal = compile == null ? null : compile.ordinalOf(trial.version);
            }
            trial.compileId = compile == null ? null : compileIds.applyAsInt(position);
            sink.add(trial);
        }
        if (compile == null) {
            unplaced += entry.listing == Listing.DATASET ? 0 : 1;
            return;
        }
        entry.phases.forEach((phase, cycles) -> {
            PhaseRow row = new PhaseRow(compileIds.applyAsInt(position), phase);
            row.cycles = cycles;
            sink.add(row);
        });
        entry.counters.forEach(row -> counters.merge(new Counter(row.name, row.key), row.value, Long::sum));
        if (compile.treeListing == entry.listing) {
            trees.accept(entry, position);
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
                    compile == null || compile.root.token == null ? null : Mention.tokenText(compile.root.token);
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
