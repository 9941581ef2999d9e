package dev.jitlake.ingest.hotspot.jfr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each distinct value a small number, so that events can be kept in primitive arrays. */
final class Numbering<T> {
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> values = new ArrayList<>();

    /** The threads that decode chunks share it, so no row may depend on the numbers' order. */
    synchronized int of(T value) {
        Integer known = numbers.putIfAbsent(value, values.size());
        if (known == null) {
            values.add(value);
        }
        return known == null ? values.size() - 1 : known;
    }

    /** Only once all chunks are read. */
    T get(int number) {
        return values.get(number);
    }
}
