package dev.jitlake.ingest.jvm;

import org.jspecify.annotations.Nullable;

/**
 * Remembers what was decoded from some bytes, by their hash. The runs of a corpus name the same methods over and over.
 * Threads share it without locks: entries are immutable, and a lost one is only decoded again.
 */
public final class DecodeCache<T> {
    private record Entry<T>(long hash, T value) {}

    private final @Nullable Entry<T>[] entries;

    @SuppressWarnings("unchecked")
    public DecodeCache(int bits) {
        entries = (Entry<T>[]) new Entry<?>[1 << bits];
    }

    public @Nullable T get(long hash) {
        Entry<T> entry = entries[(int) hash & (entries.length - 1)];
        return entry != null && entry.hash == hash ? entry.value : null;
    }

    public T put(long hash, T value) {
        entries[(int) hash & (entries.length - 1)] = new Entry<>(hash, value);
        return value;
    }
}
