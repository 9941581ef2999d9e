package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.openj9.InlineLine.Call;
import dev.jitlake.ingest.openj9.InlineLine.Called;
import dev.jitlake.ingest.openj9.InlineLine.Inlined;
import dev.jitlake.ingest.openj9.InlineLine.Opening;
import dev.jitlake.ingest.openj9.MethodNames.Method;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The inline tree of one compilation. The log lists what was inlined and which calls are left, but no refusal. */
final class InlineBlock {
    /** The root, or a method that was inlined. */
    private record Body(
            Method method,
            String hash,
            @Nullable Integer ordinal,
            @Nullable Integer depth,
            long siteId,
            boolean isExact) {}

    private record Place(String callerHash, int offset) {}

    final Opening opening;

    private final List<Inlined> inlined = new ArrayList<>();
    private final Set<Call> left = new LinkedHashSet<>();
    private boolean isBroken;

    InlineBlock(Opening opening) {
        this.opening = opening;
    }

    void add(InlineLine line) {
        if (line instanceof Called called) {
            left.add(called.call());
        } else if (line instanceof Inlined inline) {
            int last = inlined.isEmpty() ? -1 : inlined.get(inlined.size() - 1).index();
            if (inline.index() > last && inline.index() < opening.count()) {
                inlined.add(inline);
            } else {
                isBroken = true;
            }
        }
    }

    boolean isWhole() {
        return !isBroken && inlined.size() == opening.count();
    }

    /** Emits the tree, and fills in the compilation's totals if it is whole. */
    void emit(CompilationRow compilation, Method root, MethodNames methods, RowSink sink) {
        Rows rows = new Rows(compilation, root, methods, sink);
        Long bytes = 0L;
        for (Inlined line : inlined) {
            rows.addInlined(line, isWhole() ? bytes : null);
            Integer own = line.call().bytes();
            bytes = bytes == null || own == null ? null : Long.valueOf(bytes + own);
        }
        left.forEach(rows::addCalled);
        compilation.inlineCoverage = isWhole() ? InlineCoverage.SUCCESSES : InlineCoverage.PARTIAL;
        if (isWhole()) {
            compilation.inlineCount = inlined.size();
            compilation.inlinedBytes = narrow(bytes);
        }
    }

    private static @Nullable Integer narrow(@Nullable Long bytes) {
        return bytes == null || bytes > Integer.MAX_VALUE ? null : bytes.intValue();
    }

    /** Places each line in the tree and writes its row. */
    private final class Rows {
        private final CompilationRow compilation;
        private final Method root;
        private final MethodNames methods;
        private final RowSink sink;
        private final Map<Integer, Body> byIndex = new HashMap<>();
        private final Map<String, List<Body>> byHash = new HashMap<>();
        private final Map<Long, Integer> occurrences = new HashMap<>();

        /** The copies of a caller in which the call at an offset was inlined, by their index. */
        private final Map<Place, Set<Integer>> inlinedAt = new HashMap<>();

        private int ordinal;

        Rows(CompilationRow compilation, Method root, MethodNames methods, RowSink sink) {
            this.compilation = compilation;
            this.root = root;
            this.methods = methods;
            this.sink = sink;
            remember(-1, new Body(root, opening.rootHash(), null, 0, root.id(), root.isExact()));
        }

        void addInlined(Inlined line, @Nullable Long bytesBefore) {
            Call call = line.call();
            Body named = byIndex.get(line.parent());
            Body parent = named != null && named.hash.equals(call.callerHash()) ? named : null;
            InlineRow row = row(Outcome.INLINED, call, parent);
            if (bytesBefore != null && compilation.bytecodeBytes != null) {
                row.treeBytesBefore = narrow(compilation.bytecodeBytes + bytesBefore);
            }
            sink.add(row);
            Method callee = methods.callee(call.callee());
            remember(line.index(), new Body(callee, call.calleeHash(), ordinal, row.depth, row.siteId, row.siteExact));
            inlinedAt
                    .computeIfAbsent(new Place(call.callerHash(), call.offset()), unused -> new HashSet<>())
                    .add(line.parent());
        }

        /** Where the same site was inlined, the call is the slow path behind a guard. */
        void addCalled(Call call) {
            List<Body> callers = byHash.getOrDefault(call.callerHash(), List.of());
            Set<Integer> guarded = inlinedAt.get(new Place(call.callerHash(), call.offset()));
            if (guarded == null || guarded.size() < callers.size()) {
                sink.add(row(Outcome.CALLED, call, callers.size() == 1 && isWhole() ? callers.get(0) : null));
            }
        }

        private void remember(int index, Body body) {
            byIndex.put(index, body);
            byHash.computeIfAbsent(body.hash, unused -> new ArrayList<>()).add(body);
        }

        private InlineRow row(Outcome outcome, Call call, @Nullable Body parent) {
            Method callee = methods.callee(call.callee());
            callee.sawBytes(outcome == Outcome.INLINED ? call.bytes() : null);
            List<Body> callers = byHash.get(call.callerHash());
            InlineRow row = new InlineRow(outcome);
            row.compileId = compilation.compileId;
            row.ordinal = ++ordinal;
            row.callerId = callers == null ? null : callers.get(0).method.id();
            row.calleeId = callee.id();
            row.callOffset = call.offset() < 0 ? null : call.offset();
            row.calleeBytes = call.bytes();
            row.calleeBytesSource = call.bytes() == null ? null : "vlog";
            long parentId = ~root.id();
            if (parent != null && parent.depth != null) {
                parentId = parent.siteId;
                row.depth = parent.depth + 1;
                row.treeExact = true;
                row.siteExact = parent.isExact && call.offset() >= 0;
            }
            row.parentOrdinal = parent == null ? null : parent.ordinal;
            int offset = Math.max(call.offset(), -1);
            int occurrence = occurrences.merge(Ids.site(parentId, offset, callee.stableId(), 0), 1, Integer::sum) - 1;
            row.siteId = Ids.site(parentId, offset, callee.stableId(), occurrence);
            return row;
        }
    }
}
