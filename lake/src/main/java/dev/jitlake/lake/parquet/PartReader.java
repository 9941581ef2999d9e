package dev.jitlake.lake.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads back a part that {@link PartWriter} wrote. parquet-java's file reader is not used, as it needs Hadoop. */
public final class PartReader {
    private static final int TRAILER_BYTES = 8;

    private final SeekableByteChannel file;
    private final List<Column> columns;
    private final MessageType schema;
    private final @Nullable Set<String> wanted;

    public PartReader(SeekableByteChannel file, Table table, @Nullable Set<String> wanted) {
        this.wanted = wanted;
        this.file = file;
        this.columns = table.columns();
        this.schema = ParquetSchemas.of(table);
    }

    public void forEach(Consumer<StoredRow> action) throws IOException {
        StoredRow row = new StoredRow(columns);
        for (RowGroup group : footer().getRow_groups()) {
            List<List<ColumnReader>> leaves = open(group);
            for (long n = 0; n < group.getNum_rows(); n++) {
                try {
                    for (int i = 0; i < columns.size(); i++) {
                        row.values[i] = leaves.get(i).isEmpty()
                                ? null
                                : next(columns.get(i).type(), leaves.get(i));
                    }
                } catch (UncheckedIOException e) {
                    throw e.getCause();
                }
                action.accept(row);
            }
        }
    }

    private FileMetaData footer() throws IOException {
        byte[] trailer = bytes(file.size() - TRAILER_BYTES, TRAILER_BYTES);
        if (!new String(trailer, 4, 4, US_ASCII).equals("PAR1")) {
            throw new IOException("it has no Parquet footer");
        }
        int length = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
        return Util.readFileMetaData(new ByteArrayInputStream(bytes(file.size() - TRAILER_BYTES - length, length)));
    }

    /** Per column, the readers of its leaves: two for a map, none if the file lacks the column. */
    private List<List<ColumnReader>> open(RowGroup group) throws IOException {
        List<List<ColumnReader>> leaves = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            leaves.add(new ArrayList<>());
        }
        for (ColumnChunk chunk : group.getColumns()) {
            ColumnMetaData meta = chunk.getMeta_data();
            String[] path = meta.getPath_in_schema().toArray(new String[0]);
            if (!schema.containsPath(path)) {
                // A rewrite would drop the column.
                throw new IOException("a newer jitlake wrote it, with the column " + path[0]);
            }
            if (wanted != null && !wanted.contains(path[0]) && !path[0].equals(Column.RUN_ID)) {
                continue;
            }
            ColumnDescriptor leaf = schema.getColumnDescription(path);
            long start =
                    meta.isSetDictionary_page_offset() ? meta.getDictionary_page_offset() : meta.getData_page_offset();
            try {
                ChunkPages pages = new ChunkPages(bytes(start, meta.getTotal_compressed_size()), meta.getNum_values());
                leaves.get(schema.getFieldIndex(path[0]))
                        .add(new ColumnReaderImpl(leaf, pages, new PrimitiveConverter() {}, null));
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
        return leaves;
    }

    private static @Nullable Object next(ColumnType type, List<ColumnReader> leaves) {
        ColumnReader first = leaves.get(0);
        boolean present =
                first.getCurrentDefinitionLevel() == first.getDescriptor().getMaxDefinitionLevel();
        if (type == ColumnType.STRING_MAP || type == ColumnType.DOUBLE_MAP) {
            boolean isNull = first.getCurrentDefinitionLevel() == 0;
            Map<Object, Object> map =
                    nextMap(type == ColumnType.STRING_MAP ? ColumnType.STRING : ColumnType.DOUBLE, leaves, present);
            return isNull ? null : map;
        }
        Object value = present ? scalar(type, first) : null;
        first.consume();
        return value;
    }

    private static Map<Object, Object> nextMap(ColumnType valueType, List<ColumnReader> leaves, boolean hasEntries) {
        ColumnReader keys = leaves.get(0);
        ColumnReader values = leaves.get(1);
        Map<Object, Object> map = new LinkedHashMap<>();
        do {
            if (hasEntries) {
                map.put(scalar(ColumnType.STRING, keys), scalar(valueType, values));
            }
            keys.consume();
            values.consume();
        } while (keys.getCurrentRepetitionLevel() > 0);
        return map;
    }

    private static Object scalar(ColumnType type, ColumnReader reader) {
        return switch (type) {
            case STRING -> reader.getBinary().toStringUsingUTF8();
            case INT -> reader.getInteger();
            case LONG -> reader.getLong();
            case DOUBLE -> reader.getDouble();
            case BOOLEAN -> reader.getBoolean();
            case TIMESTAMP -> Instant.EPOCH.plus(reader.getLong(), ChronoUnit.MICROS);
            case STRING_MAP, DOUBLE_MAP -> throw new IllegalArgumentException(type + " is not a scalar");
        };
    }

    private byte[] bytes(long position, long length) throws IOException {
        if (position < 0 || length < 0 || position + length > file.size()) {
            throw new IOException("it is cut short or damaged");
        }
        return Channels.newInputStream(file.position(position)).readNBytes(Math.toIntExact(length));
    }
}
