package dev.jitlake.jobs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches many trees in a few queries, and no more sites than a page can hold. A tree is whole or absent. */
public final class TreeBatch {
    private static final int SITES_OF_ONE = 10_000;
    private static final int SITES_OF_ALL = 120_000;

    /** What a tree has to do with the request. */
    public enum Relation {
        EXACT,
        OWN,
        INLINED,
        CALLED,
        COMPARED
    }

    /**
     * The answer to a request.
     *
     * @param root the compilation, with the columns that {@link Trees#rows} has on it; in a comparison, that of one side
     * @param tree null if it was too large; requests that lead to the same compilation get the same object
     */
    public record Found(
            Relation relation,
            Line root,
            long sites,
            @Nullable Drawing tree) {}

    /** A comparison names a site's reason differently, so it has its own copy of a compilation. */
    private record Key(String runId, long compileId, boolean isMerged) {}

    /** A compilation that answers a request, and the rows that said so. */
    private record Place(Relation relation, Key key, List<Line> rows) {}

    private final Analysis analysis;
    private final Map<Wanted, List<Place>> places = new LinkedHashMap<>();

    private TreeBatch(Analysis analysis) {
        this.analysis = analysis;
    }

    /**
     * Answers the requests for which there is a compilation.
     *
     * @param analysis has all the runs that are asked about
     * @param requests the most important first
     */
    public static Map<Wanted, Found> find(Analysis analysis, Collection<Wanted> requests) {
        TreeBatch batch = new TreeBatch(analysis);
        batch.locate(requests);
        return batch.fetch();
    }

    private void locate(Collection<Wanted> requests) {
        Map<Wanted.Search, List<Wanted.Method>> searches = new LinkedHashMap<>();
        for (Wanted wanted : new LinkedHashSet<>(requests)) {
            if (wanted instanceof Wanted.Compilation one) {
                Key key = new Key(one.runId(), one.compileId(), false);
                places.put(wanted, List.of(new Place(Relation.EXACT, key, List.of(new Line(List.of(), List.of())))));
            } else if (wanted instanceof Wanted.Method method) {
                places.put(wanted, new ArrayList<>());
                searches.computeIfAbsent(method.search(), search -> new ArrayList<>())
                        .add(method);
            }
        }
        searches.forEach(this::search);
        places.values().removeIf(List::isEmpty);
    }

    private void search(Wanted.Search search, List<Wanted.Method> methods) {
        boolean isMerged = !search.sides().isEmpty();
        define(
                "wanted_methods",
                List.of("name_md5", "signature_md5", "runtime", "group_key", "program_md5"),
                methods,
                method -> List.of(
                        md5(method.name()),
                        md5(method.signature()),
                        method.runtime(),
                        method.group(),
                        md5(method.program())));
        Map<List<String>, List<Line>> bySide =
                run(search.runs(), isMerged ? "batch-pairs" : "batch-methods", search.sides()).stream()
                        .filter(row ->
                                asked(methods, row).cell().equals(Objects.toString(row.find("configuration"), "")))
                        .collect(groupingBy(
                                row -> List.of(row.text("id"), row.text("run_id")), LinkedHashMap::new, toList()));
        for (List<Line> rows : bySide.values()) {
            Line row = rows.get(0);
            Objects.requireNonNull(places.get(asked(methods, row)))
                    .add(new Place(
                            Relation.valueOf(row.text("relation").toUpperCase(Locale.ROOT)),
                            new Key(row.text("run_id"), row.integer("compile_id"), isMerged),
                            rows));
        }
    }

    private Map<Wanted, Found> fetch() {
        Map<Key, List<Line>> roots =
                rowsOf(places.values().stream().flatMap(TreeBatch::keys).toList(), "batch-roots");
        Function<Key, Line> root = key -> Objects.requireNonNull(roots.get(key)).get(0);
        Set<Key> held = new LinkedHashSet<>();
        long room = SITES_OF_ALL;
        for (List<Place> sides : places.values()) {
            long more = sites(keys(sides).filter(key -> !held.contains(key)).map(root));
            if (more <= Math.min(room, SITES_OF_ONE)) {
                room -= more;
                keys(sides).forEach(held::add);
            }
        }
        Map<Key, List<Line>> sites = rowsOf(held, "batch-sites");
        Function<Place, InlineTree> tree = place -> InlineTree.of(
                joined(root.apply(place.key), place.rows.get(0)), sites.getOrDefault(place.key, List.of()));
        Map<List<Key>, Drawing> drawings = new HashMap<>();
        Map<Wanted, Found> found = new HashMap<>();
        places.forEach((wanted, sides) -> found.put(
                wanted,
                new Found(
                        sides.get(0).relation,
                        root.apply(sides.get(0).key),
                        sites(keys(sides).map(root)),
                        keys(sides).allMatch(held::contains)
                                ? drawings.computeIfAbsent(keys(sides).toList(), keys -> drawing(sides, tree))
                                : null)));
        return found;
    }

    private static Drawing drawing(List<Place> sides, Function<Place, InlineTree> tree) {
        if (sides.get(0).relation != Relation.COMPARED) {
            return tree.apply(sides.get(0));
        }
        Map<Long, InlineTree> bySide = new HashMap<>();
        sides.forEach(side -> bySide.put(side.rows.get(0).integer("side"), tree.apply(side)));
        return MergedTree.of(
                bySide.get(0L),
                bySide.get(1L),
                sides.stream().flatMap(side -> side.rows.stream()).toList());
    }

    private static Stream<Key> keys(List<Place> sides) {
        return sides.stream().map(Place::key);
    }

    private static long sites(Stream<Line> roots) {
        return roots.mapToLong(root -> root.integer("sites")).sum();
    }

    private static Line joined(Line left, Line right) {
        List<@Nullable Object> values = new ArrayList<>(left.values());
        values.addAll(right.values());
        return new Line(
                Stream.concat(left.columns().stream(), right.columns().stream()).toList(), values);
    }

    private Map<Key, List<Line>> rowsOf(Collection<Key> compilations, String query) {
        List<Key> keys = compilations.stream().distinct().toList();
        if (keys.isEmpty()) {
            return Map.of();
        }
        define(
                "wanted_compilations",
                List.of("run_id", "compile_id", "is_merged"),
                keys,
                key -> List.of(key.runId, Long.toString(key.compileId), Boolean.toString(key.isMerged)));
        return run(analysis, query, Map.of()).stream().collect(groupingBy(row -> asked(keys, row), toList()));
    }

    /** Defines a view of some items, each with its index as {@code id}. */
    private <T> void define(String view, List<String> columns, List<T> items, Function<T, List<String>> values) {
        analysis.defineTexts(
                view,
                withFirst("id", columns),
                IntStream.range(0, items.size())
                        .mapToObj(i -> withFirst(Integer.toString(i), values.apply(items.get(i))))
                        .toList());
    }

    private static List<String> withFirst(String first, List<String> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    private static <T> T asked(List<T> items, Line row) {
        return items.get(Integer.parseInt(row.text("id")));
    }

    private static List<Line> run(Analysis runs, String query, Map<String, String> parameters) {
        return Result.of(runs.stream(SqlJobs.resource(TreeBatch.class, query), parameters)
                        .rows())
                .lines();
    }

    /** A name goes into SQL as its digest, since it may have any length and any character. Empty stays empty. */
    private static String md5(String name) {
        try {
            return name.isEmpty()
                    ? ""
                    : HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(name.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
