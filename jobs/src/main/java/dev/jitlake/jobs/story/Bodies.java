package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Call.Code;
import dev.jitlake.jobs.story.Call.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The trees of a run's lasting code, to be entered at any method: where it is the root, and wherever it was inlined. */
final class Bodies {
    /** One compiled copy of a method's bytecode, with the decisions on its calls. */
    record Body(Code code, List<Call> calls) {}

    private final Map<Long, List<Body>> byMethod = new HashMap<>();
    private final Map<Long, List<Call>> byCallee = new HashMap<>();

    Bodies(Queries queries, List<Line> compilations) {
        Map<Long, Body> roots = new HashMap<>();
        Map<Tier, Tier> tiers = new HashMap<>();
        for (Line row : compilations) {
            if (row.isTrue("is_lasting")) {
                Tier tier = tiers.computeIfAbsent(Tier.of(row), same -> same);
                Body body = new Body(
                        new Code(row.integer("compile_id"), row.integer("method_id"), tier), new ArrayList<>());
                roots.put(body.code().id(), body);
                add(byMethod, body.code().root(), body);
            }
        }
        Map<String, String> words = new HashMap<>();
        Map<Long, Call> parents = new HashMap<>();
        queries.each(
                "calls",
                row -> read(row, Objects.requireNonNull(roots.get(row.integer("compile_id"))), parents, words));
    }

    /** Rows come by compilation and ordinal, and a parent before its children. */
    private void read(Line row, Body root, Map<Long, Call> parents, Map<String, String> words) {
        if (root.calls().isEmpty()) {
            parents.clear();
        }
        Call parent = parents.get(Queries.integer(row, "parent_ordinal"));
        Long caller = Queries.integer(row, "caller_id");
        long holder = caller != null
                ? caller
                : parent != null && parent.callee() != null
                        ? parent.callee()
                        : root.code().root();
        Outcome outcome = row.isTrue("is_inlined")
                ? Outcome.INLINED
                : row.isTrue("is_intrinsic") ? Outcome.INTRINSIC : Outcome.REFUSED;
        Call call = new Call(
                root.code(),
                new Place(holder, Queries.integer(row, "call_offset")),
                Queries.integer(row, "callee_id"),
                outcome,
                shared(words, Queries.text(row, "reason")),
                shared(words, Queries.text(row, "reason_class")),
                Queries.integer(row, "call_count"),
                row.isTrue("is_guarded"),
                row.has("depth") ? (int) row.integer("depth") : 0,
                outcome == Outcome.REFUSED ? List.of() : new ArrayList<>(0));
        (parent == null ? root.calls() : parent.inside()).add(call);
        if (outcome != Outcome.REFUSED) {
            parents.put(row.integer("ordinal"), call);
        }
        if (call.callee() != null) {
            add(byCallee, call.callee(), call);
            if (outcome == Outcome.INLINED) {
                add(byMethod, call.callee(), new Body(root.code(), call.inside()));
            }
        }
    }

    private static @Nullable String shared(Map<String, String> words, @Nullable String text) {
        return text == null ? null : words.computeIfAbsent(text, same -> same);
    }

    private static <T> void add(Map<Long, List<T>> index, long method, T value) {
        index.computeIfAbsent(method, none -> new ArrayList<>(2)).add(value);
    }

    /** A method's copies in the best tier that has any, its own compilations first. */
    List<Body> of(long method) {
        List<Body> all = byMethod.getOrDefault(method, List.of());
        return all.stream()
                .map(body -> body.code().tier())
                .distinct()
                .min(Tier.BEST_FIRST)
                .map(best -> all.stream()
                        .filter(body -> body.code().tier().equals(best))
                        .toList())
                .orElse(List.of());
    }

    /** The decisions on calls to a method, in every tier. */
    List<Call> callsTo(long method) {
        return byCallee.getOrDefault(method, List.of());
    }
}
