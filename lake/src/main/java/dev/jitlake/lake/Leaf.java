package dev.jitlake.lake;

import com.carrotsearch.hppc.ByteArrayList;
import com.carrotsearch.hppc.IntArrayList;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Row;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet column of the open row group, written as one page.
 *
 * <p>parquet-java's column writers pack dictionary codes into as few bits as they can, which hides repeats from zstd.
 * But a corpus inlines the same subtrees again and again, so codes in whole bytes come out far smaller, and cost less
 * to write.
 */
final class Leaf {
    private final ColumnDescriptor descriptor;
    private final ColumnType type;
    private final Dictionary dictionary;
    private final ByteArrayList definitions = new ByteArrayList();
    private final ByteArrayList repetitions = new ByteArrayList();
    private final IntArrayList codes = new IntArrayList();
    private final byte present;

    Leaf(ColumnDescriptor descriptor, ColumnType type) {
        this.descriptor = descriptor;
        this.type = type;
        this.dictionary = Dictionary.of(type);
        this.present = (byte) descriptor.getMaxDefinitionLevel();
    }

    void add(@Nullable Object value) {
        if (value == null) {
            definitions.add((byte) 0);
        } else {
            definitions.add(present);
            codes.add(dictionary.code(value));
        }
    }

    void addColumn(Column column, Row[] rows) {
        definitions.ensureCapacity(size() + rows.length);
        codes.ensureCapacity(codes.size() + rows.length);
        if (column.isPrimitiveInteger() && dictionary instanceof Dictionary.Numbers numbers) {
            Arrays.fill(definitions.buffer, size(), size() + rows.length, present);
            addIntegers(column, rows, numbers);
        } else {
            addValues(column, rows);
        }
        definitions.elementsCount += rows.length;
    }

    private void addIntegers(Column column, Row[] rows, Dictionary.Numbers numbers) {
        int[] to = codes.buffer;
        int count = codes.elementsCount;
        for (Row row : rows) {
            to[count++] = numbers.code(column.integerIn(row));
        }
        codes.elementsCount = count;
    }

    private void addValues(Column column, Row[] rows) {
        int[] to = codes.buffer;
        int count = codes.elementsCount;
        byte[] levels = definitions.buffer;
        int level = definitions.elementsCount;
        for (Row row : rows) {
            Object value = column.valueIn(row);
            levels[level++] = value == null ? 0 : present;
            if (value != null) {
                to[count++] = dictionary.code(value);
            }
        }
        codes.elementsCount = count;
    }

    void addRepeated(@Nullable Object value, int count) {
        for (int i = 0; i < count; i++) {
            add(value);
        }
    }

    /** Adds one row's keys, or its values, to a leaf of a map. */
    void addAll(Collection<?> items) {
        if (items.isEmpty()) {
            repetitions.add((byte) 0);
            definitions.add((byte) 1);
        }
        byte repetition = 0;
        for (Object item : items) {
            repetitions.add(repetition);
            add(Objects.requireNonNull(item));
            repetition = 1;
        }
    }

    /** How many values and nulls are waiting. */
    int size() {
        return definitions.size();
    }

    void flush(ParquetFileWriter file, int rows, ZstdPages zstd) throws IOException {
        file.startColumn(descriptor, size(), CompressionCodecName.ZSTD);
        boolean coded = type != ColumnType.BOOLEAN && !codes.isEmpty() && dictionary.size() <= codes.size() * 3L / 4;
        BytesInput values;
        if (coded) {
            int[] all = new int[dictionary.size()];
            Arrays.setAll(all, code -> code);
            BytesInput entries = dictionary.plain(all, all.length);
            file.writeDictionaryPage(
                    new DictionaryPage(zstd.compress(entries), (int) entries.size(), all.length, Encoding.PLAIN));
            values = Runs.ofCodes(codes, dictionary.size());
        } else {
            values = dictionary.plain(codes.buffer, codes.size());
        }
        BytesInput page = BytesInput.concat(Runs.ofLevels(repetitions, 1), Runs.ofLevels(definitions, present), values);
        Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
        dictionary.addTo(statistics);
        statistics.setNumNulls(size() - codes.size());
        file.writeDataPage(
                size(),
                (int) page.size(),
                zstd.compress(page),
                statistics,
                rows,
                Encoding.RLE,
                Encoding.RLE,
                coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
        file.endColumn();
        definitions.elementsCount = 0;
        repetitions.elementsCount = 0;
        codes.elementsCount = 0;
        dictionary.clear();
    }
}
