package dev.jitlake.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.Table;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Rows of texts, numbers and times, held in memory at less than half the size of their objects. */
public final class PackedRows {
    private final List<Column> columns;
    private final StoredRow template;
    private final List<byte[]> rows = new ArrayList<>();
    private ByteBuffer draft = ByteBuffer.allocate(1 << 12);

    public PackedRows(Table table) {
        columns = table.columns();
        template = new StoredRow(columns);
    }

    public void add(StoredRow row) {
        draft.clear();
        for (int i = 0; i < columns.size(); i++) {
            Object value = row.values[i];
            byte[] text = value instanceof String string ? string.getBytes(UTF_8) : new byte[0];
            if (draft.remaining() < text.length + 2 * Long.BYTES) {
                draft = ByteBuffer.allocate(2 * draft.capacity() + text.length).put(draft.flip());
            }
            draft.put((byte) (value == null ? 0 : 1));
            if (value != null) {
                draft = switch (columns.get(i).type()) {
                    case STRING -> draft.putInt(text.length).put(text);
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
                    case STRING -> text(packed);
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

    private static String text(ByteBuffer packed) {
        byte[] text = new byte[packed.getInt()];
        packed.get(text);
        return new String(text, UTF_8);
    }
}
