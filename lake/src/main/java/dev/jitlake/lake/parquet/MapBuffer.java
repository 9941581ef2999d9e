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
    private final ColumnType valueType;
    private final Block block = new Block(2);
    private final BitSet repetitions = new BitSet();

    /** Two bits to an entry: 0 for no map, 1 for an empty one, 2 for a key and 3 for a value. */
    private final BitSet keyLevels = new BitSet();

    private final BitSet valueLevels = new BitSet();
    private int entries;

    MapBuffer(ColumnDescriptor keys, ColumnDescriptor values, ColumnType valueType) {
        this.keys = new ScalarBuffer(keys, ColumnType.STRING, Encoded.As.DICTIONARY);
        this.values = new ScalarBuffer(values, valueType, Encoded.As.DICTIONARY);
        this.valueType = valueType;
    }

    /**
     * Returns the number of entries that a row's map takes. A stored row without one is older than the column, and an
     * empty one would claim that there was nothing to tell.
     */
    int add(@Nullable Object value) {
        int before = entries;
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            repetitions.set(entries + 1, entries + map.size());
            for (Map.Entry<?, ?> entry : new TreeMap<>(map).entrySet()) {
                block.putStored(0, ColumnType.STRING, entry.getKey());
                block.putStored(1, valueType, Objects.requireNonNull(entry.getValue()));
                if (block.endRow()) {
                    encodeBlock();
                }
                keyLevels.set(2 * entries + 1);
                valueLevels.set(2 * entries, 2 * entries + 2);
                entries++;
            }
        } else {
            keyLevels.set(2 * entries, value != null);
            valueLevels.set(2 * entries, value != null);
            entries++;
        }
        return entries - before;
    }

    private void encodeBlock() {
        keys.add(block, 0);
        values.add(block, 1);
        block.clear();
    }

    @Override
    public List<Chunk> take(int rows, ZstdPages zstd) throws IOException {
        encodeBlock();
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
