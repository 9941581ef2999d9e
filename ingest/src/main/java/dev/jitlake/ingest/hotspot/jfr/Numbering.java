package dev.jitlake.ingest.hotspot.jfr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each distinct value a small number, so that events can be kept in primitive arrays. */
final class Numbering<T> {
    static final int NONE = -1;

    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> values = new ArrayList<>();

    /** Threads that decode chunks may share it, if no row depends on the order of the numbers. */
    synchronized int of(T value) {
        Integer known = numbers.putIfAbsent(value, values.size());
        if (known == null) {
            values.add(value);
        }
        return known == null ? values.size() - 1 : known;
    }

    int ofNullable(@Nullable T value) {
        return value == null ? NONE : of(value);
    }

    @Nullable
    T getOrNull(int number) {
        return number == NONE ? null : get(number);
    }

    /** Only once all chunks are read. */
    T get(int number) {
        return values.get(number);
    }
}
