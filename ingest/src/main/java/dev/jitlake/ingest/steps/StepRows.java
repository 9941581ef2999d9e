package dev.jitlake.ingest.steps;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.InlineStepRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.StepRootRow;
import dev.jitlake.schemas.StepStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Watches the rows of a trace go by, and then makes those of the steps that name one of its inlines. */
final class StepRows {
    private record Place(int compileId, int ordinal) {}

    private record Inline(
            long siteId, @Nullable Long calleeId, @Nullable Integer calleeBytes, Map<String, Double> features) {}

    private final Map<Integer, MeasuredRoot> roots;
    private final Map<Integer, @Nullable Integer> rootBytes = new HashMap<>();
    private final Map<Place, Inline> inlines = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();

    StepRows(Map<Integer, MeasuredRoot> roots) {
        this.roots = roots;
    }

    void see(Row row) {
        if (row instanceof MethodRow method) {
            names.put(method.methodId, method.fullName);
        } else if (row instanceof CompilationRow compilation) {
            rootBytes.put(compilation.compileId, compilation.bytecodeBytes);
        } else if (row instanceof InlineRow inline
                && inline.outcome == Outcome.INLINED
                && roots.containsKey(inline.compileId)) {
            Map<String, Double> features = new TreeMap<>();
            add(features, "tree_bytes_before", inline.treeBytesBefore);
            add(features, "depth", inline.depth);
            add(features, "call_count", inline.countOfSite());
            add(features, "caller_count", inline.callerCount);
            inlines.put(
                    new Place(inline.compileId, inline.ordinal),
                    new Inline(inline.siteId, inline.calleeId, inline.calleeBytes, features));
        }
    }

    /** Returns the number of roots that are left out, since the trace lacks one of their steps. */
    int emit(RowSink sink) {
        int strangers = 0;
        for (MeasuredRoot root : roots.values()) {
            if (!rootBytes.containsKey(root.compileId())
                    || !root.steps().stream().allMatch(step -> isInTrace(root, step))) {
                strangers++;
                continue;
            }
            StepRootRow row = new StepRootRow();
            row.compileId = root.compileId();
            row.naturalCodeBytes = root.naturalCodeBytes();
            row.wholeCodeBytes = root.wholeCodeBytes();
            row.isNaturalSize = Objects.equals(root.wholeCodeBytes(), root.naturalCodeBytes());
            row.inlinesLeftOut = root.inlinesLeftOut();
            sink.add(row);
            for (int at = 0; at < root.steps().size(); at++) {
                sink.add(rowOf(root, at));
            }
        }
        return strangers;
    }

    private boolean isInTrace(MeasuredRoot root, Step step) {
        Inline inline = inlines.get(new Place(root.compileId(), step.ordinal()));
        return inline != null && step.callee().equals(names.get(inline.calleeId));
    }

    private InlineStepRow rowOf(MeasuredRoot root, int at) {
        Step step = root.steps().get(at);
        Inline inline = Objects.requireNonNull(inlines.get(new Place(root.compileId(), step.ordinal())));
        InlineStepRow row = new InlineStepRow(step.status(), new TreeMap<>(inline.features));
        row.features.putAll(step.features());
        row.compileId = root.compileId();
        row.ordinal = step.ordinal();
        row.siteId = inline.siteId;
        row.step = at + 1;
        row.calleeBytes = step.calleeBytes() != null ? step.calleeBytes() : inline.calleeBytes;
        row.isForceInline = step.isForceInline();
        add(row.features, "callee_bytes", row.calleeBytes);
        add(row.features, "root_bytes", rootBytes.get(root.compileId()));
        add(row.features, "is_force_inline", row.isForceInline == null ? null : row.isForceInline ? 1 : 0);
        row.codeBytesBefore = step.codeBytesBefore();
        if (step.status() == StepStatus.MEASURED) {
            row.sizeDeltaBytes = step.sizeDeltaBytes();
            TimeDelta time = step.time();
            if (time != null) {
                row.timeBeforeNs = time.beforeNs();
                row.timeDeltaNs = time.deltaNs();
                row.timeDeltaStderrNs = time.stderrNs();
                row.timeRepeats = time.repeats();
            }
        }
        return row;
    }

    private static void add(Map<String, Double> features, String name, @Nullable Number value) {
        if (value != null) {
            features.put(name, value.doubleValue());
        }
    }
}
