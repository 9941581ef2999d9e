package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.ColumnType;
import java.io.IOException;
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

/** One Parquet column of the open row group, written as one page. */
final class ColumnBuffer {
    private final ColumnDescriptor descriptor;
    private final ColumnType type;
    private final Dictionary dictionary;
    private final Levels definitions;
    private final Levels repetitions;
    private final DictionaryCodes codes = new DictionaryCodes();
    private int size;

    ColumnBuffer(ColumnDescriptor descriptor, ColumnType type) {
        this.descriptor = descriptor;
        this.type = type;
        this.dictionary = Dictionary.of(type);
        this.definitions = new Levels(descriptor.getMaxDefinitionLevel());
        this.repetitions = new Levels(descriptor.getMaxRepetitionLevel());
    }

    void add(@Nullable Object value) {
        if (value == null) {
            addNull();
        } else {
            codes.add(dictionary.code(value));
            size++;
        }
    }

    /** Adds an integer, or a boolean as 0 or 1. */
    void addInteger(long value) {
        codes.add(((Dictionary.Numbers) dictionary).code(value));
        size++;
    }

    void addNull() {
        definitions.lower(size++, 0);
    }

    /** Adds one row's keys, or its values, to a leaf of a map. */
    void addAll(Collection<?> items) {
        repetitions.lower(size, 0);
        if (items.isEmpty()) {
            definitions.lower(size++, 1);
        }
        for (Object item : items) {
            add(Objects.requireNonNull(item));
        }
    }

    /** Adds a row that has no map at all. */
    void addNullMap() {
        repetitions.lower(size, 0);
        addNull();
    }

    /** How many values and nulls are waiting. */
    int size() {
        return size;
    }

    void flush(ParquetFileWriter file, int rows, ZstdPages zstd) throws IOException {
        file.startColumn(descriptor, size, CompressionCodecName.ZSTD);
        int present = codes.size();
        boolean coded = type != ColumnType.BOOLEAN && present > 0 && dictionary.size() <= present * 3L / 4;
        BytesInput values;
        if (coded) {
            BytesInput entries = dictionary.plain(null, dictionary.size());
            file.writeDictionaryPage(new DictionaryPage(
                    zstd.compress(entries), (int) entries.size(), dictionary.size(), Encoding.PLAIN));
            values = codes.encoded(dictionary.size());
        } else {
            values = dictionary.plain(codes, present);
        }
        BytesInput page = BytesInput.concat(repetitions.take(size), definitions.take(size), values);
        Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
        dictionary.addTo(statistics);
        statistics.setNumNulls(size - present);
        file.writeDataPage(
                size,
                (int) page.size(),
                zstd.compress(page),
                statistics,
                rows,
                Encoding.RLE,
                Encoding.RLE,
                coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
        file.endColumn();
        size = 0;
        codes.clear();
        dictionary.clear();
    }
}
