package dev.jitlake.jobs.story;

import static java.util.stream.Collectors.toMap;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Story.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that the stories of one run need, in memory and by method. A query is left out where it could give no row. */
final class RunFacts {
    final Line run;
    final boolean isBulk;
    final List<String> missingLines;
    final Names names;
    final Bodies bodies;
    final Weights cpu = new Weights();
    final Weights allocated = new Weights();
    final Map<Long, List<Line>> compilations;
    final Map<Long, List<Line>> frames;
    final Map<Long, List<Line>> receivers;
    final Map<Long, List<Line>> kept;
    final Map<Long, List<Line>> removed;
    final Map<Long, List<Line>> trapsByHolder;
    final Map<Long, List<Line>> trapsByRoot;
    final List<Line> loops;
    private final Map<List<@Nullable Object>, Line> hotRefusals = new HashMap<>();
    private final Map<List<@Nullable Object>, Line> hotTiers;

    /** Reads from tables that hold one run. */
    RunFacts(Queries queries) {
        run = queries.lines("run").get(0);
        missingLines = Note.texts(queries.notes("run"));
        names = new Names(queries, isHotSpot());
        List<Line> compiled = queries.lines("compilations");
        compilations = Queries.by("method_id", compiled);
        bodies = new Bodies(queries, compiled);
        queries.each("samples", row -> (row.isTrue("is_alloc") ? allocated : cpu).add(row));
        isBulk = compiled.stream().anyMatch(row -> row.is("regime", "forced"));
        boolean isProfiled = cpu.total() > 0 || !isBulk;
        boolean hasFrames = isHotSpot() && cpu.total() > 0;
        frames = Queries.by("method_id", hasFrames ? queries.lines("frames") : List.of());
        receivers = Queries.by("method_id", isProfiled ? queries.lines("profiles") : List.of());
        kept = Queries.by("method_id", allocated.total() > 0 ? queries.lines("kept") : List.of());
        removed = Queries.by("method_id", isHotSpot() ? queries.lines("removed") : List.of());
        List<Line> traps = isHotSpot() ? queries.lines("traps") : List.of();
        trapsByHolder = Queries.by("method_id", traps);
        trapsByRoot = Queries.by("root_id", traps);
        boolean hasTrapped = !traps.isEmpty() || compiled.stream().anyMatch(row -> row.is("fate", "trap"));
        loops = hasTrapped ? queries.lines("loops") : List.of();
        hotTiers = (hasFrames ? queries.job("hot-tiers") : List.<Line>of())
                .stream().collect(toMap(row -> key(row, "method", "signature"), row -> row, (first, other) -> first));
        if (isProfiled) {
            for (Line row : queries.job("hot-refusals")) {
                hotRefusals.put(
                        key(
                                row,
                                "caller",
                                "caller_signature",
                                "call_offset",
                                "callee",
                                "callee_signature",
                                "compiler",
                                "tier",
                                "regime"),
                        row);
            }
        }
    }

    private static List<@Nullable Object> key(Line row, String... columns) {
        return Arrays.stream(columns)
                .<@Nullable Object>map(column -> row.get(column) instanceof Number n ? n.longValue() : row.get(column))
                .toList();
    }

    boolean isHotSpot() {
        return run.is("runtime", "hotspot");
    }

    /** The row of {@code hot-refusals} for a call. Only HotSpot's samples have inlined frames and offsets. */
    Optional<Line> hotRefusal(Call call) {
        Method frame =
                names.method(isHotSpot() ? call.place().method() : call.code().root());
        Method callee = call.callee() == null ? null : names.method(call.callee());
        Tier tier = call.code().tier();
        return Optional.ofNullable(hotRefusals.get(Arrays.<@Nullable Object>asList(
                frame.name(),
                frame.signature(),
                isHotSpot() ? call.place().offset() : null,
                callee == null ? null : callee.name(),
                callee == null ? null : callee.signature(),
                tier.compiler(),
                tier.number(),
                tier.regime())));
    }

    /** The row of {@code hot-tiers} for a method. */
    Optional<Line> hotTier(Method method) {
        return Optional.ofNullable(hotTiers.get(Arrays.<@Nullable Object>asList(method.name(), method.signature())));
    }

    /** The latest profile of a virtual call. */
    Optional<Line> receiversAt(Place place) {
        return of(receivers, place.method()).stream()
                .filter(row -> Place.of(row).equals(place))
                .findFirst();
    }

    static List<Line> of(Map<Long, List<Line>> rows, long method) {
        return rows.getOrDefault(method, List.of());
    }
}
