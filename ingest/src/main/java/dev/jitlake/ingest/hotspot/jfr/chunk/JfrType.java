package dev.jitlake.ingest.hotspot.jfr.chunk;

import java.util.List;

/** An event or value type, with the fields of its inline structs flattened into it as {@code callee.name}. */
public final class JfrType {
    /** How a field's value is written. */
    enum Encoding {
        BYTE,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        STRING,
        /** A key into the constant pool of the field's type. */
        POOLED,
        /** A length, then values of the field's type. */
        ARRAY,
        /** A length, then keys. */
        POOLED_ARRAY
    }

    record Field(String name, Encoding encoding, long typeId) {}

    final long id;
    final Field[] fields;
    final boolean[] isInteger;
    private final String name;

    JfrType(long id, String name, List<Field> fields) {
        this.id = id;
        this.name = name;
        this.fields = fields.toArray(new Field[0]);
        this.isInteger = new boolean[fields.size()];
        for (int i = 0; i < isInteger.length; i++) {
            isInteger[i] = switch (this.fields[i].encoding) {
                case BYTE, INT, LONG, POOLED -> true;
                default -> false;
            };
        }
    }

    public String name() {
        return name;
    }

    /** A field's position, or -1 if this JDK does not have it. */
    public int indexOf(String field) {
        for (int i = 0; i < fields.length; i++) {
            if (fields[i].name.equals(field)) {
                return i;
            }
        }
        return -1;
    }
}
