package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Encoded;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.jspecify.annotations.Nullable;

/** A column of maps, which in Parquet is one of keys and one of values. An empty map, or none, takes an entry too. */
final class MapBuffer implements ColumnBuffer {
    private final ScalarBuffer keys;
    private final ScalarBuffer values;
    private final BitSet repetitions = new BitSet();

    /** Two bits to an entry: 0 for no map, 1 for an empty one, 2 for a key and 3 for a value. */
    private final BitSet keyLevels = new BitSet();

    private final BitSet valueLevels = new BitSet();
    private int entries;

    MapBuffer(ColumnDescriptor keys, ColumnDescriptor values, ColumnType valueType) {
        this.keys = new ScalarBuffer(keys, ColumnType.STRING, Encoded.As.DICTIONARY);
        this.values = new ScalarBuffer(values, valueType, Encoded.As.DICTIONARY);
    }

    /** {@link RowCopier} calls this for every row. */
    void add(int row, @Nullable Map<?, ?> map) {
        addStored(row, map == null ? Map.of() : map);
    }

    /** A stored row without a map is older than the column, and an empty one would claim that there was nothing to tell. */
    @Override
    public void addStored(int row, @Nullable Object value) {
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            repetitions.set(entries + 1, entries + map.size());
            for (Map.Entry<?, ?> entry : new TreeMap<>(map).entrySet()) {
                keys.addStored(entries, entry.getKey());
                values.addStored(entries, Objects.requireNonNull(entry.getValue()));
                keyLevels.set(2 * entries + 1);
                valueLevels.set(2 * entries, 2 * entries + 2);
                entries++;
            }
        } else {
            keyLevels.set(2 * entries, value != null);
            valueLevels.set(2 * entries, value != null);
            entries++;
        }
    }

    int entries() {
        return entries;
    }

    @Override
    public List<Chunk> take(int rows, ZstdPages zstd) throws IOException {
        BytesInput repeats = RleEncoding.levels(entries, 1, repetitions);
        List<Chunk> chunks = List.of(
                keys.take(entries, BytesInput.concat(repeats, RleEncoding.levels(entries, 2, keyLevels)), zstd),
                values.take(entries, BytesInput.concat(repeats, RleEncoding.levels(entries, 2, valueLevels)), zstd));
        repetitions.clear();
        keyLevels.clear();
        valueLevels.clear();
        entries = 0;
        return chunks;
    }
}
