package dev.jitlake.lake.parquet;

import com.carrotsearch.hppc.LongArrayList;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Encoded;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;

/** One Parquet column, written as one page to a row group. */
final class ScalarBuffer implements ColumnBuffer {
    private final ColumnDescriptor descriptor;
    private final boolean hasTexts;
    private final Encoder encoder;

    /** A bit for each row that is not NULL. */
    private final LongArrayList present = new LongArrayList();

    private int encoded;

    ScalarBuffer(ColumnDescriptor descriptor, ColumnType type, Encoded.As encoding) {
        this.descriptor = descriptor;
        this.hasTexts = type == ColumnType.STRING;
        this.encoder = Encoder.of(type, encoding);
    }

    /** Every block of a row group but the last must be full. */
    void add(Block block, int column) {
        long rows = block.closeGaps(column, hasTexts);
        present.add(rows);
        if (rows != 0) {
            encoder.add(block, column * Block.ROWS, column * Block.ROWS + Long.bitCount(rows));
            encoded += Long.bitCount(rows);
        }
    }

    @Override
    public List<Chunk> take(int rows, ZstdPages zstd) throws IOException {
        return List.of(take(rows, RleEncoding.levels(rows, 1, BitSet.valueOf(present.toArray())), zstd));
    }

    /** @param levels the repetition and definition levels of so many entries, be they values or NULLs */
    Chunk take(int entries, BytesInput levels, ZstdPages zstd) throws IOException {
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
