package dev.jitlake.ingest.dotnet.metadata;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A managed assembly. Names and signatures are decoded only for the methods that are asked for. */
public final class Assembly implements ModuleDef {
    /** The largest of the runtime's own has under 20 MB. */
    private static final long MAX_BYTES = 1 << 30;

    private static final int MAX_NESTING = 100;

    private final PeImage image;
    private final Tables tables;
    private final List<String> buildIds;
    private final Map<String, Integer> typeRows = new HashMap<>();

    /** By row of MethodDef. */
    private final String[] declaringTypes;

    private Assembly(ByteBuffer file) {
        image = new PeImage(file);
        tables = new Tables(image.bytes, image.metadataOffset());
        buildIds = image.symbolIds();
        declaringTypes = new String[tables.rows(Tables.METHOD_DEF) + 1];
        int[] enclosing = new int[tables.rows(Tables.TYPE_DEF) + 1];
        for (int row = 1; row <= tables.rows(Tables.NESTED_CLASS); row++) {
            enclosing[tables.cell(Tables.NESTED_CLASS, row, 0)] = tables.cell(Tables.NESTED_CLASS, row, 1);
        }
        int method = 1;
        for (int type = 1; type < enclosing.length; type++) {
            String name = tables.typeName(Tables.TYPE_DEF, type);
            for (int outer = enclosing[type], depth = 0;
                    outer != 0 && depth < MAX_NESTING;
                    outer = enclosing[outer], depth++) {
                name = tables.typeName(Tables.TYPE_DEF, outer) + "+" + name;
            }
            typeRows.put(name, type);
            for (int end = firstMethod(type + 1); method < end; method++) {
                declaringTypes[method] = name;
            }
        }
        // A body or a name that cannot be found later would be taken for a fault of the trace.
        for (int row = 1; row < declaringTypes.length; row++) {
            if (declaringTypes[row] == null) {
                throw new IllegalArgumentException("a method without a type");
            }
            row(row);
        }
    }

    public static Assembly read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException("larger than " + MAX_BYTES + " bytes, the limit");
        }
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        try {
            return new Assembly(bytes);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IOException("not a managed assembly, or a damaged one", e);
        }
    }

    private int firstMethod(int type) {
        return type > tables.rows(Tables.TYPE_DEF) ? declaringTypes.length : tables.cell(Tables.TYPE_DEF, type, 5);
    }

    private MethodDef row(int row) {
        int address = tables.cell(Tables.METHOD_DEF, row, 0);
        int implFlags = tables.cell(Tables.METHOD_DEF, row, 1);
        boolean isIl = address != 0 && (implFlags & 3) == 0 && image.ilBytes(address) > 0;
        return new MethodDef(
                MethodDef.TOKEN_BASE + row,
                declaringTypes[row],
                tables.text(Tables.METHOD_DEF, row, 3),
                isIl ? image.ilBytes(address) : MethodDef.UNKNOWN,
                implFlags,
                MethodDef.UNKNOWN,
                isIl ? image.flow(address) : null);
    }

    @Override
    public @Nullable MethodDef method(int token) {
        int row = token - MethodDef.TOKEN_BASE;
        return row < 1 || row >= declaringTypes.length ? null : row(row);
    }

    @Override
    public boolean hasType(String type) {
        return typeRows.containsKey(type);
    }

    @Override
    public List<MethodDef> methodsOf(String type, String name) {
        Integer typeRow = typeRows.get(type);
        if (typeRow == null) {
            return List.of();
        }
        List<MethodDef> found = new ArrayList<>();
        int first = Math.max(1, firstMethod(typeRow));
        for (int row = first, end = firstMethod(typeRow + 1); row < end; row++) {
            if (tables.text(Tables.METHOD_DEF, row, 3).equals(name)) {
                found.add(row(row));
            }
        }
        return found;
    }

    @Override
    public @Nullable String signature(MethodDef method) {
        try {
            return new SignatureText(tables, tables.blob(Tables.METHOD_DEF, method.token() - MethodDef.TOKEN_BASE, 4))
                    .spell();
        } catch (RuntimeException e) {
            return null;
        }
    }

    @Override
    public boolean isComplete() {
        return true;
    }

    @Override
    public List<String> buildIds() {
        return buildIds;
    }
}
