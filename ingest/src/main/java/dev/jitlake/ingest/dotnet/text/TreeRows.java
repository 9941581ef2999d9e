package dev.jitlake.ingest.dotnet.text;

import static java.util.Objects.requireNonNullElse;

import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import dev.jitlake.ingest.dotnet.listing.Compile;
import dev.jitlake.ingest.dotnet.listing.Entry;
import dev.jitlake.ingest.dotnet.listing.Node;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns the trees of a run into rows of {@code inlines}. */
final class TreeRows {

    private static final String SIZE_SOURCE = "inline_data";

    /** Refusals that are known to hold for every site, in the layouts that do not say whose fault one is. */
    private static final Set<String> PERMANENT = Set.of(
            "too many il bytes",
            "too many basic blocks",
            "too many arguments",
            "maxstack too big",
            "has exception handling",
            "is synchronized",
            "does not return");

    private final TextMethods methods;
    private final RowSink sink;
    private final Map<Long, String> permanentRefusals = new HashMap<>();

    TreeRows(TextMethods methods, RowSink sink) {
        this.methods = methods;
        this.sink = sink;
    }

    /** Emits the decisions, and fills in the compilation's totals as far as the tree allows. */
    void emit(Entry tree, Compile compile, CompilationRow compilation, boolean showsRefusals) {
        List<InlineRow> rows = new ArrayList<>();
        Map<Long, Integer> occurrences = new HashMap<>();
        long inlinedBytes = 0;
        boolean sizesKnown = tree.isTreeWhole;
        for (Node node : tree.nodes) {
            addSize(node, compile);
            InlineRow parent = node.parent == null ? null : rows.get(node.parent.ordinal - 1);
            InlineRow row = row(node, compilation.compileId);
            row.callerId = parent == null ? Long.valueOf(compilation.methodId) : parent.calleeId;
            long parentId = parent == null ? compilation.methodId : parent.siteId;
            int offset = requireNonNullElse(node.offset, -1);
            long callee = requireNonNullElse(row.calleeId, 0L);
            int earlier = occurrences.merge(Ids.site(parentId, offset, callee, 0), 1, Integer::sum) - 1;
            row.siteId = Ids.site(parentId, offset, callee, earlier);
            if (sizesKnown && compilation.bytecodeBytes != null) {
                row.treeBytesBefore = (int) (compilation.bytecodeBytes + inlinedBytes);
            }
            if (node.isInlined) {
                inlinedBytes += requireNonNullElse(row.calleeBytes, 0);
                sizesKnown &= row.calleeBytes != null && inlinedBytes < 1 << 30;
            }
            rows.add(row);
            sink.add(row);
        }
        compilation.inlinedBytes = sizesKnown ? (int) inlinedBytes : null;
        if (!tree.isTreeWhole) {
            compilation.inlineCoverage = InlineCoverage.PARTIAL;
        } else if (showsRefusals) {
            compilation.inlineCoverage = InlineCoverage.ALL;
            compilation.refusalCount =
                    (int) tree.nodes.stream().filter(node -> !node.isInlined).count();
        } else {
            compilation.inlineCoverage = InlineCoverage.SUCCESSES;
        }
    }

    /** A data row describes the inline whose ordinal is the row's version. */
    private static void addSize(Node node, Compile compile) {
        if (node.version > 0 && compile.lastInlinee != null && Objects.equals(compile.inlineCount, node.version)) {
            node.callee.fillFrom(compile.lastInlinee);
        }
        if (node.callee.ilBytes == null && node.version > 0 && node.version <= compile.inlineBytes.length) {
            node.callee.ilBytes = compile.inlineBytes[node.version - 1];
        }
    }

    private InlineRow row(Node node, int compileId) {
        InlineRow row = new InlineRow(node.isInlined ? Outcome.INLINED : Outcome.REFUSED);
        row.compileId = compileId;
        row.ordinal = node.ordinal;
        row.parentOrdinal = node.parent == null ? null : node.parent.ordinal;
        row.depth = node.depth;
        row.treeExact = true;
        row.calleeId = methods.callee(node.callee);
        row.callOffset = node.offset;
        row.calleeBytes = node.callee.ilBytes;
        row.calleeBytesSource = node.callee.ilBytes == null ? null : SIZE_SOURCE;
        row.reason = node.reason;
        row.isGuarded = node.isGuarded ? true : null;
        if (node.reason != null) {
            boolean isNamed = node.callee.name != null || node.callee.hash != null;
            if (node.reason.equals(ClrMethod.CACHED_REFUSAL)) {
                row.cachedCause = permanentRefusals.get(row.calleeId);
            } else if (!node.isInlined
                    && isNamed
                    && row.calleeId != null
                    && (node.blamesCallee || PERMANENT.contains(node.reason))) {
                permanentRefusals.putIfAbsent(row.calleeId, node.reason);
            }
            row.reasonClass = Reasons.classOf(requireNonNullElse(row.cachedCause, node.reason));
        }
        return row;
    }
}
