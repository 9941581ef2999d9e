package dev.jitlake.ingest.dotnet.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the compilations of one listing in another. Listings have no ids, so the key is whatever both know, and
 * compilations with equal keys go together in their order, if there are equally many.
 */
final class Matching {
    private enum Field {
        NAME(compile -> compile.root.name == null
                ? null
                : compile.root.name.method().shortName()),
        TOKEN(compile -> compile.root.token),
        IL_BYTES(compile -> compile.root.ilBytes),
        CODE_BYTES(compile -> compile.codeBytes),
        INLINE_COUNT(compile -> compile.inlineCount);

        @SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
        final Function<Compile, @Nullable Object> value;

        Field(Function<Compile, @Nullable Object> value) {
            this.value = value;
        }

        boolean isNaming() {
            return this == NAME || this == TOKEN;
        }

        /** A figure that some lack would part them from their partners: a trace has no IL size for dynamic methods. */
        boolean isKnownIn(List<Compile> compiles) {
            long known = compiles.stream()
                    .filter(compile -> value.apply(compile) != null)
                    .count();
            return known > 0 && known * (isNaming() ? 2 : 1) >= compiles.size();
        }
    }

    /** For each compilation of the second listing, its position in the first, or -1. */
    final int[] partners;

    private final List<Compile> first;
    private final List<Compile> second;
    private final List<Field> fields;
    private final List<Field> naming;
    private final Set<List<@Nullable Object>> unmatchedRoots = new HashSet<>();
    private int shared;
    private final int comparable;

    Matching(List<Compile> first, List<Compile> second) {
        this.first = first;
        this.second = second;
        // A tree is printed only where the inliner ran.
        boolean onlyOptimized = second.stream().allMatch(compile -> Boolean.TRUE.equals(compile.isOptimized));
        List<Integer> candidates = IntStream.range(0, first.size())
                .filter(at -> !onlyOptimized || !Boolean.FALSE.equals(first.get(at).isOptimized))
                .boxed()
                .toList();
        List<Compile> rivals = candidates.stream().map(first::get).toList();
        fields = Stream.of(Field.values())
                .filter(field -> field.isKnownIn(rivals) && field.isKnownIn(second))
                .toList();
        naming = fields.stream().filter(Field::isNaming).toList();
        partners = new int[second.size()];
        Arrays.fill(partners, -1);
        comparable = Math.min(candidates.size(), second.size());
        if (!fields.isEmpty()) {
            match(candidates);
        }
        Set<Integer> taken = IntStream.of(partners).boxed().collect(Collectors.toSet());
        candidates.stream()
                .filter(at -> !taken.contains(at))
                .forEach(at -> unmatchedRoots.add(key(naming, first.get(at))));
    }

    private void match(List<Integer> candidates) {
        Map<List<@Nullable Object>, List<Integer>> theirs = byKey(first, candidates);
        Map<List<@Nullable Object>, List<Integer>> ours =
                byKey(second, IntStream.range(0, second.size()).boxed().toList());
        ours.forEach((key, positions) -> {
            List<Integer> others = theirs.getOrDefault(key, List.of());
            shared += Math.min(positions.size(), others.size());
            for (int i = 0; i < positions.size() && positions.size() == others.size(); i++) {
                partners[positions.get(i)] = others.get(i);
            }
        });
        if (naming.isEmpty()) {
            // Sizes and counts alone prove little, unless they also come in the same order.
            int[] found = IntStream.of(partners).filter(at -> at >= 0).toArray();
            boolean isInOrder = IntStream.range(1, found.length).allMatch(i -> found[i - 1] < found[i]);
            shared = isInOrder ? found.length : 0;
            if (!isOfOneProcess()) {
                Arrays.fill(partners, -1);
            }
        }
    }

    private Map<List<@Nullable Object>, List<Integer>> byKey(List<Compile> compiles, List<Integer> positions) {
        Map<List<@Nullable Object>, List<Integer>> byKey = new HashMap<>();
        for (int at : positions) {
            byKey.computeIfAbsent(key(fields, compiles.get(at)), unused -> new ArrayList<>())
                    .add(at);
        }
        return byKey;
    }

    private static List<@Nullable Object> key(List<Field> fields, Compile compile) {
        List<@Nullable Object> key = new ArrayList<>(fields.size());
        for (Field field : fields) {
            key.add(field.value.apply(compile));
        }
        return key;
    }

    /** Whether nine in ten compilations of the shorter listing are in the other. */
    private boolean isOfOneProcess() {
        return shared > 0 && shared * 10L >= comparable * 9L;
    }

    /** Whether a compilation without a partner is certain to be missing from the first listing. */
    boolean isNew(int at) {
        return partners[at] < 0
                && (unmatchedRoots.isEmpty()
                        || (!naming.isEmpty() && !unmatchedRoots.contains(key(naming, second.get(at)))));
    }
}
