package dev.jitlake.ingest;

import com.carrotsearch.hppc.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds entries by a key at 8 bytes each, where a hash map of a million would take a few hundred megabytes. */
final class EntryIndex {
    private final List<FileEntry> entries;
    private final Function<FileEntry, @Nullable String> keyOf;

    /** The key's hash in the high half, and the entry's position in the low one. */
    private final LongArrayList slots = new LongArrayList();

    EntryIndex(List<FileEntry> entries, Function<FileEntry, @Nullable String> keyOf) {
        this.entries = entries;
        this.keyOf = keyOf;
    }

    void add(FileEntry entry, int position) {
        String key = keyOf.apply(entry);
        if (key != null) {
            slots.add((long) key.hashCode() << Integer.SIZE | position);
        }
    }

    /** Must be called between the last {@link #add} and the first {@link #get}. */
    void sort() {
        Arrays.sort(slots.buffer, 0, slots.size());
    }

    List<FileEntry> get(String key) {
        List<FileEntry> found = new ArrayList<>(1);
        int first = Arrays.binarySearch(slots.buffer, 0, slots.size(), (long) key.hashCode() << Integer.SIZE);
        for (int i = first < 0 ? -first - 1 : first;
                i < slots.size() && slots.get(i) >> Integer.SIZE == key.hashCode();
                i++) {
            FileEntry entry = entries.get((int) slots.get(i));
            if (key.equals(keyOf.apply(entry))) {
                found.add(entry);
            }
        }
        return found;
    }
}
