package dev.jitlake.ingest.hotspot.jfr.chunk;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.hotspot.jfr.chunk.JfrType.Encoding;
import dev.jitlake.ingest.hotspot.jfr.chunk.JfrType.Field;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An event, a pooled constant or an array element: its numbers, and the places of its other fields. */
public final class Value {
    private static final int MAX_ARRAY_DEPTH = 8;

    private final Chunk chunk;
    private final JfrType type;
    private final int[] offsets;
    private final long[] numbers;
    private final Cursor reader;

    /** @param source it will be scanned from these bytes */
    Value(Chunk chunk, JfrType type, Cursor source) {
        this.chunk = chunk;
        this.type = type;
        this.offsets = new int[type.fields.length + 1];
        this.numbers = new long[type.fields.length];
        this.reader = source.at(source.position);
    }

    /** Points this at the value under a cursor, and moves the cursor past it. */
    Value scan(Cursor in) {
        Field[] fields = type.fields;
        for (int i = 0; i < fields.length; i++) {
            offsets[i] = in.position;
            numbers[i] = pass(fields[i], in, 0);
        }
        offsets[fields.length] = in.position;
        reader.limit = in.position;
        return this;
    }

    /** Returns the field's value if that is a number. */
    private long pass(Field field, Cursor in, int depth) {
        Encoding encoding = field.encoding();
        if (encoding == Encoding.LONG || encoding == Encoding.POOLED) {
            return in.varint();
        } else if (encoding == Encoding.INT) {
            return (int) in.varint();
        } else if (encoding == Encoding.BYTE) {
            return in.nextByte();
        } else if (encoding == Encoding.STRING) {
            in.skipString();
        } else if (encoding == Encoding.FLOAT || encoding == Encoding.DOUBLE) {
            in.skip(encoding == Encoding.FLOAT ? Float.BYTES : Double.BYTES);
        } else {
            skipArray(field, in, depth);
        }
        return 0;
    }

    private void skipArray(Field array, Cursor in, int depth) {
        Field[] fields = chunk.type(array.typeId(), in).fields;
        if (depth > MAX_ARRAY_DEPTH || fields.length == 0) {
            throw in.malformed("the array " + array.name() + " nests too deep or has empty elements");
        }
        for (int n = in.count(); n > 0; n--) {
            if (array.encoding() == Encoding.POOLED_ARRAY) {
                in.varint();
            } else {
                for (Field field : fields) {
                    pass(field, in, depth + 1);
                }
            }
        }
    }

    public JfrType type() {
        return type;
    }

    /** The position of a field that every JDK has. */
    public int field(String name) {
        int index = type.indexOf(name);
        if (index < 0) {
            throw malformed(type.name() + " has no field " + name);
        }
        return index;
    }

    /** An integer, a boolean as 0 or 1, or the key of a pooled value. */
    public long number(int field) {
        if (!type.isInteger[field]) {
            throw malformed(type.fields[field].name() + " is not an integer");
        }
        return numbers[field];
    }

    public double decimal(int field) {
        if (type.fields[field].encoding() != Encoding.DOUBLE) {
            throw malformed(type.fields[field].name() + " is not a double");
        }
        return ByteBuffer.wrap(reader.bytes).getDouble(offsets[field]);
    }

    /** A string, or a pooled value that only wraps one, such as a symbol. Null if it is null or not in the pool. */
    public @Nullable String text(int field) {
        Cursor in = atText(field);
        return in == null ? null : in.string();
    }

    /** A hash of the bytes of a {@link #text}: in any recording, equal only for equal texts. */
    public long textHash(int field) {
        Cursor in = atText(field);
        if (in == null) {
            return 0;
        }
        int start = in.position;
        in.skipString();
        return Hashing.xxh3_64().hashBytesToLong(in.bytes, start, in.position - start);
    }

    private @Nullable Cursor atText(int field) {
        if (type.fields[field].encoding() == Encoding.POOLED) {
            Value wrapper = pooled(field);
            return wrapper == null || wrapper.type.fields.length == 0 ? null : wrapper.atString(0);
        }
        return atString(field);
    }

    private @Nullable Cursor atString(int field) {
        if (type.fields[field].encoding() != Encoding.STRING) {
            throw malformed(type.fields[field].name() + " is not a string");
        }
        if (at(field).nextByte() == Cursor.POOLED_STRING) {
            Value pooled = chunk.constant(type.fields[field].typeId(), reader.varint());
            return pooled == null ? null : pooled.at(0);
        }
        return at(field);
    }

    /** The constant that a field refers to, or null if the chunk does not have it. */
    public @Nullable Value pooled(int field) {
        return constant(field, number(field));
    }

    /** The constant that a field would refer to with another key. */
    public @Nullable Value constant(int field, long key) {
        return chunk.constant(type.fields[field].typeId(), key);
    }

    /** Passes each element of an array of structs, in one reused object. */
    public void forEach(int field, Consumer<Value> action) {
        if (type.fields[field].encoding() != Encoding.ARRAY) {
            throw malformed(type.fields[field].name() + " is not an array");
        }
        Cursor in = new Cursor(reader.bytes, reader.origin, offsets[field], offsets[field + 1]);
        Value element = new Value(chunk, chunk.type(type.fields[field].typeId(), in), in);
        for (int n = in.count(); n > 0; n--) {
            action.accept(element.scan(in));
        }
    }

    /** A hash of the bytes of the fields from {@code first} to {@code last}: within a chunk, equal for equal values. */
    public long hash(int first, int last) {
        if (first > last) {
            throw malformed(type.name() + " has its fields in an unknown order");
        }
        return Hashing.xxh3_64().hashBytesToLong(reader.bytes, offsets[first], offsets[last + 1] - offsets[first]);
    }

    /** The failure to throw for a value that cannot be right; it will name the file and the position. */
    public RuntimeException malformed(String cause) {
        return new MalformedChunkException(reader.origin + offsets[0], cause);
    }

    private Cursor at(int field) {
        reader.position = offsets[field];
        return reader;
    }
}
