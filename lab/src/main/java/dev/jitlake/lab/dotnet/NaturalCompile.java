package dev.jitlake.lab.dotnet;

import static java.util.Objects.requireNonNull;

import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.LoneTrace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A forced compilation of the process that had no profiler.
 *
 * @param token the root's, as the driver spells it
 * @param inlines in the order in which the JIT made them
 */
record NaturalCompile(String token, int compileId, int codeBytes, List<Inline> inlines) {
    record Inline(int ordinal, String callee, @Nullable Boolean isForceInline) {}

    private record Method(
            String name, @Nullable Integer token, @Nullable Boolean isForceInline) {}

    /** Those that have an inline, in the plan's order. Asking for them may have compiled others of their module. */
    static List<NaturalCompile> in(Path trace, List<String> plan) throws ShardFailure {
        Map<Long, Method> methods = new HashMap<>();
        Map<Integer, List<Inline>> inlines = new HashMap<>();
        Map<String, NaturalCompile> compiles = new HashMap<>();
        // A method's row comes before those that refer to it, and a compilation's after its inlines.
        RunRow run = LoneTrace.of(trace).read(row -> {
            if (row instanceof MethodRow method) {
                methods.put(method.methodId, new Method(method.fullName, method.token, method.isForceInline));
            } else if (row instanceof InlineRow inline && inline.outcome == Outcome.INLINED) {
                Method callee = requireNonNull(methods.get(inline.calleeId));
                inlines.computeIfAbsent(inline.compileId, id -> new ArrayList<>())
                        .add(new Inline(inline.ordinal, callee.name(), callee.isForceInline()));
            } else if (row instanceof CompilationRow compile) {
                List<Inline> made = inlines.remove(compile.compileId);
                Integer token = requireNonNull(methods.get(compile.methodId)).token();
                if (compile.regime == Regime.FORCED && made != null && token != null && compile.codeBytes != null) {
                    String text = HexFormat.of().withUpperCase().toHexDigits(token.intValue());
                    compiles.put(text, new NaturalCompile(text, compile.compileId, compile.codeBytes, made));
                }
            }
        });
        if (!run.complete) {
            throw new ShardFailure("the trace of the natural compiles lacks events");
        }
        return plan.stream().map(compiles::get).filter(Objects::nonNull).toList();
    }

    /** The names of its first inlines. */
    List<String> callees(int count) {
        return inlines.stream().limit(count).map(Inline::callee).toList();
    }
}
