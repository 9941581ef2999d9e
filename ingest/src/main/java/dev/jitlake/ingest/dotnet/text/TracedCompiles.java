package dev.jitlake.ingest.dotnet.text;

import static java.util.Objects.requireNonNullElse;

import dev.jitlake.ingest.dotnet.clr.Tier;
import dev.jitlake.ingest.dotnet.listing.Compile;
import dev.jitlake.ingest.dotnet.listing.JitName;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Watches the rows of an EventPipe trace go by, and keeps what it takes to find their compilations in a text. */
final class TracedCompiles implements RowSink {
    private final RowSink next;
    private final Map<Long, MethodRow> methods = new HashMap<>();
    private final Map<Integer, IntStream.Builder> inlineOrdinals = new HashMap<>();

    /** Held back, since a text may still fill a column. */
    private final List<CompilationRow> finished = new ArrayList<>();

    TracedCompiles(RowSink next) {
        this.next = next;
    }

    @Override
    public void add(Row row) {
        if (row instanceof CompilationRow compilation && compilation.status == CompileStatus.OK) {
            finished.add(compilation);
            return;
        } else if (row instanceof MethodRow method) {
            methods.put(method.methodId, method);
        } else if (row instanceof InlineRow inline && inline.outcome == Outcome.INLINED) {
            inlineOrdinals
                    .computeIfAbsent(inline.compileId, unused -> IntStream.builder())
                    .add(inline.ordinal);
        }
        next.add(row);
    }

    /** The finished compilations, in the order of their ids. To be called once. */
    Map<Compile, CompilationRow> compiles() {
        finished.sort(Comparator.comparingInt(row -> row.compileId));
        Map<Compile, CompilationRow> rows = new LinkedHashMap<>();
        finished.forEach(row -> rows.put(compile(row), row));
        return rows;
    }

    private Compile compile(CompilationRow row) {
        Compile compile = new Compile();
        MethodRow method = methods.get(row.methodId);
        if (method != null) {
            compile.root.name = new JitName("", requireNonNullElse(method.typeName, ""), method.methodName, "", "", "");
            compile.root.token = method.token;
        }
        compile.root.ilBytes = row.bytecodeBytes;
        compile.codeBytes = row.codeBytes;
        Tier tier = row.tier == null ? null : Tier.numbered(row.tier);
        compile.isOptimized = tier == null ? null : tier.isOptimized();
        compile.isTraced = true;
        IntStream.Builder ordinals = inlineOrdinals.remove(row.compileId);
        if (ordinals != null && row.inlineCount != null) {
            compile.inlineOrdinals = ordinals.build().sorted().toArray();
        }
        return compile;
    }
}
