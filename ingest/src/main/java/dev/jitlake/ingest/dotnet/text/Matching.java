package dev.jitlake.ingest.dotnet.text;

import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.ingest.dotnet.listing.Compile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the compilations of one listing in another. Listings have no ids, so the key is whatever both know, and
 * compilations with equal keys go together in their order, if there are equally many.
 */
final class Matching {
    private interface Field extends Function<Compile, @Nullable Object> {}

    private static final List<Field> NAMES =
            List.of(compile -> compile.root.shortName(), compile -> compile.root.token);
    private static final List<Field> FIGURES =
            List.of(compile -> compile.root.ilBytes, compile -> compile.codeBytes, compile -> compile.inlineCount);

    /** For a compilation of the second listing, the same in the first. */
    final Map<Compile, Compile> partners = new HashMap<>();

    private final List<Field> names;
    private final Set<List<@Nullable Object>> unmatchedRoots;

    Matching(List<Compile> first, List<Compile> second) {
        // A tree is printed only where the inliner ran.
        boolean onlyOptimized = second.stream().allMatch(compile -> Boolean.TRUE.equals(compile.isOptimized));
        List<Compile> rivals = new ArrayList<>(first);
        rivals.removeIf(compile -> onlyOptimized && Boolean.FALSE.equals(compile.isOptimized));
        names = known(known(NAMES, 0.5, rivals), 0.5, second);
        // A figure that some lack would part them from their partners: a trace has no IL size for dynamic methods.
        List<Field> fields = new ArrayList<>(known(known(FIGURES, 1, rivals), 1, second));
        fields.addAll(names);

        Map<List<@Nullable Object>, List<Compile>> theirs = byKey(fields, rivals);
        byKey(fields, second).forEach((key, own) -> {
            List<Compile> others = theirs.getOrDefault(key, List.of());
            for (int i = 0; i < own.size() && own.size() == others.size(); i++) {
                partners.put(own.get(i), others.get(i));
            }
        });
        if (fields.isEmpty() || (names.isEmpty() && !agreeInOrder(rivals, second))) {
            partners.clear();
        }
        rivals.removeAll(Set.copyOf(partners.values()));
        unmatchedRoots = byKey(names, rivals).keySet();
    }

    /** The fields that at least a share of the compilations has. */
    private static List<Field> known(List<Field> fields, double share, List<Compile> compiles) {
        double least = Math.max(1, share * compiles.size());
        return fields.stream()
                .filter(field ->
                        compiles.stream().map(field).filter(Objects::nonNull).count() >= least)
                .toList();
    }

    /** Sizes and counts alone prove little, unless nine in ten of the shorter listing agree, and in the same order. */
    private boolean agreeInOrder(List<Compile> first, List<Compile> second) {
        List<Compile> found =
                second.stream().map(partners::get).filter(Objects::nonNull).toList();
        return found.size() * 10L >= Math.min(first.size(), second.size()) * 9L
                && found.equals(
                        first.stream().filter(Set.copyOf(found)::contains).toList());
    }

    private static Map<List<@Nullable Object>, List<Compile>> byKey(List<Field> fields, List<Compile> compiles) {
        return compiles.stream().collect(groupingBy(compile -> key(fields, compile)));
    }

    private static List<@Nullable Object> key(List<Field> fields, Compile compile) {
        return fields.stream()
                .<@Nullable Object>map(field -> field.apply(compile))
                .toList();
    }

    /** Whether a compilation without a partner is certain to be missing from the first listing. */
    boolean isNew(Compile compile) {
        return !unmatchedRoots.contains(key(names, compile));
    }
}
