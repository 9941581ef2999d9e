package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Encoded;
import java.io.IOException;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet column, written as one page to a row group. A row that adds nothing has NULL, which so costs nothing.
 * {@link RowCopier} calls the {@code add} for the type of a row's field.
 */
final class ScalarBuffer implements ColumnBuffer {
    private final ColumnDescriptor descriptor;
    private final ColumnType type;
    private final Encoder encoder;
    private final Block block = new Block();
    private final BitSet present = new BitSet();
    private int encoded;

    /** The text of each constant, if the values are an enum's. */
    private String[] constants = {};

    ScalarBuffer(ColumnDescriptor descriptor, ColumnType type, Encoded.As encoding) {
        this.descriptor = descriptor;
        this.type = type;
        this.encoder = Encoder.of(type, encoding);
    }

    void add(int row, long value) {
        int index = next(row);
        block.numbers[index] = value;
    }

    void add(int row, int value) {
        add(row, (long) value);
    }

    void add(int row, boolean value) {
        add(row, value ? 1L : 0L);
    }

    void add(int row, double value) {
        add(row, Double.doubleToLongBits(value));
    }

    void add(int row, @Nullable Long value) {
        if (value != null) {
            add(row, value.longValue());
        }
    }

    void add(int row, @Nullable Integer value) {
        if (value != null) {
            add(row, value.longValue());
        }
    }

    void add(int row, @Nullable Boolean value) {
        if (value != null) {
            add(row, value.booleanValue());
        }
    }

    void add(int row, @Nullable Double value) {
        if (value != null) {
            add(row, value.doubleValue());
        }
    }

    void add(int row, @Nullable Instant value) {
        if (value != null) {
            add(row, value.getEpochSecond() * 1_000_000 + value.getNano() / 1000);
        }
    }

    void add(int row, @Nullable String value) {
        if (value != null) {
            int index = next(row);
            block.texts[index] = value;
        }
    }

    void add(int row, @Nullable Enum<?> value) {
        if (value != null) {
            add(row, (constants.length > 0 ? constants : constantsOf(value))[value.ordinal()]);
        }
    }

    private String[] constantsOf(Enum<?> one) {
        constants = Stream.of(one.getDeclaringClass().getEnumConstants())
                .map(Column::textOf)
                .toArray(String[]::new);
        return constants;
    }

    @Override
    public void addStored(int row, @Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            add(row, constant);
        } else if (value != null) {
            switch (type) {
                case STRING -> add(row, (String) value);
                case BOOLEAN -> add(row, (Boolean) value);
                case DOUBLE -> add(row, (Double) value);
                case TIMESTAMP -> add(row, (Instant) value);
                default -> add(row, ((Number) value).longValue());
            }
        }
    }

    /** The place in the block for a row's value. */
    private int next(int row) {
        if (block.size == block.rows.length) {
            makeRoom();
        }
        block.rows[block.size] = row;
        return block.size++;
    }

    private void makeRoom() {
        if (block.size == 0) {
            block.allocate(type == ColumnType.STRING);
        } else {
            encodeBlock();
        }
    }

    private void encodeBlock() {
        int[] rows = block.rows;
        if (block.size == 0) {
            return;
        } else if (rows[block.size - 1] - rows[0] == block.size - 1) {
            present.set(rows[0], rows[0] + block.size);
        } else {
            for (int i = 0; i < block.size; i++) {
                present.set(rows[i]);
            }
        }
        encoder.add(block);
        encoded += block.size;
        block.size = 0;
    }

    @Override
    public List<Chunk> take(int rows, ZstdPages zstd) throws IOException {
        encodeBlock();
        return List.of(take(rows, RleEncoding.levels(rows, 1, present), zstd));
    }

    /** @param levels the repetition and definition levels of so many entries, be they values or NULLs */
    Chunk take(int entries, BytesInput levels, ZstdPages zstd) throws IOException {
        encodeBlock();
        Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
        statistics.setNumNulls(entries - encoded);
        Encoder.Values values =
                encoded == 0 ? new Encoder.Values(Encoding.PLAIN, BytesInput.empty(), null) : encoder.take(statistics);
        present.clear();
        encoded = 0;
        BytesInput page = BytesInput.concat(levels, values.bytes());
        return new Chunk(
                descriptor,
                entries,
                statistics,
                values.dictionary() == null ? null : zstd.compress(values.dictionary()),
                values.encoding(),
                Math.toIntExact(page.size()),
                zstd.compress(page));
    }
}
