package dev.jitlake.ingest.dotnet.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** An assembly's metadata tables and heaps (ECMA-335 II.22 and II.24). Damage shows as an unchecked exception. */
final class Tables {
    static final int TYPE_REF = 0x01;
    static final int TYPE_DEF = 0x02;
    static final int METHOD_DEF = 0x06;
    static final int NESTED_CLASS = 0x29;

    /**
     * The columns of the tables up to NestedClass, which lie one after the other. A column is a width in bytes, a heap
     * (s, g, b), or an index: its tag bits, a colon and the tables that it may point into, in hexadecimal.
     */
    private static final String[] LAYOUTS;

    static {
        String type = "2:2,1,1b";
        String method = "1:6,a";
        String implementation = "2:26,23,27";
        LAYOUTS = new String[] {
            "2 s g g g", // Module
            "2:0,1a,23,1 s s", // TypeRef
            "4 s s " + type + " 0:4 0:6", // TypeDef
            "0:4", // FieldPtr
            "2 s b", // Field
            "0:6", // MethodPtr
            "4 2 2 s b 0:8", // MethodDef
            "0:8", // ParamPtr
            "2 2 s", // Param
            "0:2 " + type, // InterfaceImpl
            "3:2,1,1a,6,1b s b", // MemberRef
            "2 2:4,8,17 b", // Constant
            "5:6,4,1,2,8,9,a,0,e,17,14,11,1a,1b,20,23,26,27,28,2a,2c,2b 3:6,a b", // CustomAttribute
            "1:4,8 b", // FieldMarshal
            "2 2:2,6,20 b", // DeclSecurity
            "2 4 0:2", // ClassLayout
            "4 0:4", // FieldLayout
            "b", // StandAloneSig
            "0:2 0:14", // EventMap
            "0:14", // EventPtr
            "2 s " + type, // Event
            "0:2 0:17", // PropertyMap
            "0:17", // PropertyPtr
            "2 s b", // Property
            "2 0:6 1:14,17", // MethodSemantics
            "0:2 " + method + " " + method, // MethodImpl
            "s", // ModuleRef
            "b", // TypeSpec
            "2 1:4,6 s 0:1a", // ImplMap
            "4 0:4", // FieldRVA
            "4 4", // EncLog
            "4", // EncMap
            "4 8 4 b s s", // Assembly
            "4", // AssemblyProcessor
            "4 4 4", // AssemblyOS
            "8 4 b s s b", // AssemblyRef
            "4 0:23", // AssemblyRefProcessor
            "4 4 4 0:23", // AssemblyRefOS
            "4 s b", // File
            "4 4 s s " + implementation, // ExportedType
            "4 4 s " + implementation, // ManifestResource
            "0:2 0:2" // NestedClass
        };
    }

    private final ByteBuffer bytes;
    private final int strings;
    private final int blobs;
    private final int wideHeaps;
    private final int[] rowCounts = new int[Long.SIZE];
    private final int[] starts = new int[LAYOUTS.length];

    /** Per table, the offset of each column in a row, and last the size of the row. */
    private final int[][] offsets = new int[LAYOUTS.length][];

    Tables(ByteBuffer bytes, int root) {
        this.bytes = bytes;
        Map<String, Integer> streams = streams(root);
        strings = stream(streams, "#Strings");
        blobs = stream(streams, "#Blob");
        int at = stream(streams, "#~");
        wideHeaps = bytes.get(at + 6);
        long present = bytes.getLong(at + 8);
        at += 24;
        for (int table = 0; table < rowCounts.length; table++) {
            if ((present >>> table & 1) != 0) {
                rowCounts[table] = bytes.getInt(at);
                at += Integer.BYTES;
            }
        }
        for (int table = 0; table < LAYOUTS.length; table++) {
            String[] columns = LAYOUTS[table].split(" ");
            offsets[table] = new int[columns.length + 1];
            for (int i = 0; i < columns.length; i++) {
                offsets[table][i + 1] = offsets[table][i] + width(columns[i]);
            }
            starts[table] = at;
            long end = at + Integer.toUnsignedLong(rowCounts[table]) * offsets[table][columns.length];
            if (end > bytes.limit()) {
                throw new IllegalArgumentException("a metadata table runs past the end of the file");
            }
            at = (int) end;
        }
    }

    private Map<String, Integer> streams(int root) {
        Map<String, Integer> streams = new HashMap<>();
        int at = root + 16 + bytes.getInt(root + 12) + 4;
        for (int left = bytes.getChar(at - 2); left > 0; left--) {
            String name = textAt(at + 8);
            streams.put(name, root + bytes.getInt(at));
            at += 8 + ((name.length() + 4) & ~3);
        }
        return streams;
    }

    private static int stream(Map<String, Integer> streams, String name) {
        Integer start = streams.get(name);
        if (start == null) {
            throw new IllegalArgumentException("no " + name + " stream");
        }
        return start;
    }

    private int width(String column) {
        int heap = "sgb".indexOf(column);
        if (heap >= 0) {
            return (wideHeaps >> heap & 1) == 0 ? 2 : 4;
        }
        int number = column.charAt(0) - '0';
        if (column.length() == 1) {
            return number;
        }
        for (String target : column.substring(2).split(",")) {
            if (rowCounts[Integer.parseInt(target, 16)] >= 1 << (Short.SIZE - number)) {
                return 4;
            }
        }
        return 2;
    }

    int rows(int table) {
        return rowCounts[table];
    }

    /** @param row from 1 */
    int cell(int table, int row, int column) {
        if (row < 1 || row > rowCounts[table]) {
            throw new IllegalArgumentException("no row " + row + " in metadata table " + table);
        }
        int[] columns = offsets[table];
        int at = starts[table] + (row - 1) * columns[columns.length - 1] + columns[column];
        return columns[column + 1] - columns[column] == 2 ? bytes.getChar(at) : bytes.getInt(at);
    }

    String text(int table, int row, int column) {
        return textAt(strings + cell(table, row, column));
    }

    /** {@code Namespace.Name} of a row of TypeDef or TypeRef. A nested type has no namespace. */
    String typeName(int table, int row) {
        String namespace = text(table, row, 2);
        return namespace.isEmpty() ? text(table, row, 1) : namespace + "." + text(table, row, 1);
    }

    /** The rest of the file from a blob's length on. */
    ByteBuffer blob(int table, int row, int column) {
        return bytes.duplicate().position(blobs + cell(table, row, column));
    }

    private String textAt(int start) {
        int end = start;
        while (bytes.get(end) != 0) {
            end++;
        }
        byte[] text = new byte[end - start];
        bytes.get(start, text);
        return new String(text, UTF_8);
    }
}
