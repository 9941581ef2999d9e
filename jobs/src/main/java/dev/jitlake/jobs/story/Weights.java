package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Result.Line;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One kind of a run's samples: CPU samples, or sampled bytes. */
final class Weights {
    private final Map<Place, Long> bySite = new HashMap<>();
    private final Map<Long, Long> bySelf = new HashMap<>();
    private final Map<Long, Map<Long, Long>> callers = new HashMap<>();
    private long total;

    void add(Line row) {
        Place place = Place.of(row);
        if (row.has("site_weight")) {
            bySite.put(place, row.integer("site_weight"));
        } else {
            bySite.merge(place, row.integer("total_weight"), Long::sum);
        }
        bySelf.merge(place.method(), row.integer("self_weight"), Long::sum);
        total += row.integer("self_weight");
        if (row.has("callee_id") && row.integer("callee_id") != place.method()) {
            callers.computeIfAbsent(row.integer("callee_id"), none -> new HashMap<>())
                    .merge(place.method(), row.integer("total_weight"), Long::sum);
        }
    }

    long total() {
        return total;
    }

    /** The weight in a method's own bytecode. */
    long self(long method) {
        return bySelf.getOrDefault(method, 0L);
    }

    /** The weight at and under a call. Without an offset, as on .NET, nothing limits it. */
    long through(Place place) {
        return place.offset() == null ? total : bySite.getOrDefault(place, 0L);
    }

    boolean hasCallers(long method) {
        return callers.containsKey(method);
    }

    /** The caller from which more than half of a method's weight comes. */
    Optional<Long> mainCaller(long method) {
        Map<Long, Long> weights = callers.getOrDefault(method, Map.of());
        long all = weights.values().stream().mapToLong(Long::longValue).sum();
        return weights.entrySet().stream()
                .filter(caller -> 2 * caller.getValue() > all)
                .map(Map.Entry::getKey)
                .findAny();
    }
}
