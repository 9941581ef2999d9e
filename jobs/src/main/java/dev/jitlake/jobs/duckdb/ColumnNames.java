package dev.jitlake.jobs.duckdb;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A result's columns, found by hash: every value that a job reads from a row begins with such a look-up. */
final class ColumnNames extends AbstractList<String> {
    private final List<String> names;
    private final Map<String, Integer> indexes = new HashMap<>();

    ColumnNames(List<String> names) {
        this.names = names;
        for (int i = 0; i < names.size(); i++) {
            // Interned, a name is the very literal that asks for it.
            indexes.putIfAbsent(names.get(i).intern(), i);
        }
    }

    @Override
    public String get(int index) {
        return names.get(index);
    }

    @Override
    public int size() {
        return names.size();
    }

    @Override
    public int indexOf(Object name) {
        return indexes.getOrDefault(name, -1);
    }

    @Override
    public boolean contains(Object name) {
        return indexes.containsKey(name);
    }
}
