package dev.jitlake.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.Table;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of texts, numbers and times, held in memory at a third of the size of their objects. */
public final class PackedRows {
    /** Neighbours share most of a path, so a text is kept as what it adds to that of the first row of its block. */
    private static final int BLOCK_ROWS = 64;

    private static final int MAX_SHORT = 0xFF;

    private final List<Column> columns;
    private final StoredRow template;
    private final List<byte[]> rows = new ArrayList<>();
    private final List<byte[][]> firstTexts = new ArrayList<>();
    private ByteBuffer draft = ByteBuffer.allocate(1 << 12);

    public PackedRows(Table table) {
        columns = table.columns();
        template = new StoredRow(columns);
    }

    public void add(StoredRow row) {
        draft.clear();
        if (rows.size() % BLOCK_ROWS == 0) {
            firstTexts.add(Arrays.stream(row.values).map(PackedRows::bytesOf).toArray(byte[][]::new));
        }
        byte[][] first = firstTexts.get(rows.size() / BLOCK_ROWS);
        for (int i = 0; i < columns.size(); i++) {
            Object value = row.values[i];
            byte[] text = bytesOf(value);
            if (draft.remaining() < text.length + 2 * Long.BYTES) {
                draft = ByteBuffer.allocate(2 * draft.capacity() + text.length).put(draft.flip());
            }
            draft.put((byte) (value == null ? 0 : 1));
            if (value != null) {
                draft = switch (columns.get(i).type()) {
                    case STRING -> putText(text, first[i]);
                    case INT -> draft.putInt((Integer) value);
                    case LONG -> draft.putLong((Long) value);
                    case DOUBLE -> draft.putDouble((Double) value);
                    case BOOLEAN -> draft.put((byte) ((Boolean) value ? 1 : 0));
                    case TIMESTAMP -> {
                        Instant time = (Instant) value;
                        yield draft.putLong(time.getEpochSecond()).putInt(time.getNano());
                    }
                    case STRING_MAP, DOUBLE_MAP -> throw new IllegalArgumentException("a map cannot be packed");
                };
            }
        }
        byte[] packed = new byte[draft.position()];
        draft.get(0, packed);
        rows.add(packed);
    }

    private static byte[] bytesOf(@Nullable Object value) {
        return value instanceof String text ? text.getBytes(UTF_8) : new byte[0];
    }

    private ByteBuffer putText(byte[] text, byte[] first) {
        int differsAt = Arrays.mismatch(text, first);
        int shared = Math.min(MAX_SHORT, differsAt < 0 ? text.length : differsAt);
        int rest = text.length - shared;
        draft.put((byte) shared).put((byte) Math.min(rest, MAX_SHORT));
        if (rest >= MAX_SHORT) {
            draft.putInt(rest);
        }
        return draft.put(text, shared, rest);
    }

    public int size() {
        return rows.size();
    }

    /** A row as a new object. Several threads may call this at once. */
    public StoredRow get(int position) {
        ByteBuffer packed = ByteBuffer.wrap(rows.get(position));
        StoredRow row = new StoredRow(template);
        for (int i = 0; i < columns.size(); i++) {
            if (packed.get() != 0) {
                row.values[i] = switch (columns.get(i).type()) {
                    case STRING -> text(packed, firstTexts.get(position / BLOCK_ROWS)[i]);
                    case INT -> Integer.valueOf(packed.getInt());
                    case LONG -> Long.valueOf(packed.getLong());
                    case DOUBLE -> Double.valueOf(packed.getDouble());
                    case BOOLEAN -> Boolean.valueOf(packed.get() != 0);
                    case TIMESTAMP -> Instant.ofEpochSecond(packed.getLong(), packed.getInt());
                    case STRING_MAP, DOUBLE_MAP -> throw new IllegalStateException("a map was packed");
                };
            }
        }
        return row;
    }

    private static String text(ByteBuffer packed, byte[] first) {
        int shared = packed.get() & 0xFF;
        int rest = packed.get() & 0xFF;
        byte[] text = Arrays.copyOf(first, shared + (rest == MAX_SHORT ? packed.getInt() : rest));
        packed.get(text, shared, text.length - shared);
        return new String(text, UTF_8);
    }
}
