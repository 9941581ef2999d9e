package dev.jitlake.ingest.dotnet.metadata;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.LongIntHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A module as a {@link SizeTable} lists it. An ingest holds many tables, so a method is numbers until it is asked for. */
final class ListedModule implements ModuleDef {
    private static final int NONE = -1;
    private static final List<Flow> FLOWS = List.of(Flow.values());

    // A method's numbers. Its name and signature lie side by side in the text.
    private static final int TOKEN = 0;
    private static final int TYPE = 1;
    private static final int NAME_AT = 2;
    private static final int SIGNATURE_AT = 3;
    private static final int END_AT = 4;
    private static final int IL_BYTES = 5;
    private static final int FLAGS = 6;
    private static final int PARAMETERS = 7;
    private static final int FLOW = 8;

    /** The row before it with the same {@link #key}. */
    private static final int EARLIER = 9;

    boolean cutShort;

    /** Whether the table has two modules of this name. */
    boolean mixed;

    private final IntArrayList rows = new IntArrayList();
    private final StringBuilder text = new StringBuilder();
    private final List<String> types = new ArrayList<>();
    private final Set<String> typeSet = new HashSet<>();
    private final IntIntHashMap byToken = new IntIntHashMap();
    private final LongIntHashMap byTypeAndName = new LongIntHashMap();
    private List<String> buildIds = List.of();
    private int lastToken;

    void identify(List<String> ids) {
        mixed |= !buildIds.isEmpty() && !buildIds.equals(ids);
        buildIds = ids;
    }

    void add(MethodDef method, String signature) {
        int row = rows.size();
        if (!byToken.putIfAbsent(method.token(), row)) {
            mixed |= !method.equals(method(method.token()));
            return;
        }
        // A type's methods stand together, and share one copy of its name.
        if (types.isEmpty() || !types.get(types.size() - 1).equals(method.type())) {
            types.add(method.type());
            typeSet.add(method.type());
        }
        long key = key(types.get(types.size() - 1), method.name());
        int nameAt = text.length();
        text.append(method.name()).append(signature);
        rows.add(
                method.token(),
                types.size() - 1,
                nameAt,
                nameAt + method.name().length(),
                text.length(),
                method.ilBytes(),
                method.implFlags(),
                method.parameters(),
                method.flow() == null ? NONE : FLOWS.indexOf(method.flow()),
                byTypeAndName.getOrDefault(key, NONE));
        byTypeAndName.put(key, row);
        lastToken = Math.max(lastToken, method.token());
    }

    private static long key(String type, String name) {
        return (long) type.hashCode() << Integer.SIZE ^ name.hashCode();
    }

    private MethodDef methodAt(int row) {
        int[] all = rows.buffer;
        return new MethodDef(
                all[row + TOKEN],
                types.get(all[row + TYPE]),
                text.substring(all[row + NAME_AT], all[row + SIGNATURE_AT]),
                all[row + IL_BYTES],
                all[row + FLAGS],
                all[row + PARAMETERS],
                all[row + FLOW] == NONE ? null : FLOWS.get(all[row + FLOW]));
    }

    @Override
    public @Nullable MethodDef method(int token) {
        int row = byToken.getOrDefault(token, NONE);
        return row == NONE ? null : methodAt(row);
    }

    @Override
    public boolean hasType(String type) {
        return typeSet.contains(type);
    }

    @Override
    public List<MethodDef> methodsOf(String type, String name) {
        List<MethodDef> found = new ArrayList<>(1);
        for (int row = byTypeAndName.getOrDefault(key(type, name), NONE); row != NONE; row = rows.get(row + EARLIER)) {
            MethodDef method = methodAt(row);
            if (method.name().equals(name) && method.type().equals(type)) {
                found.add(method);
            }
        }
        Collections.reverse(found);
        return found;
    }

    @Override
    public @Nullable String signature(MethodDef method) {
        int row = byToken.getOrDefault(method.token(), NONE);
        String signature = row == NONE ? "" : text.substring(rows.get(row + SIGNATURE_AT), rows.get(row + END_AT));
        return signature.isEmpty() ? null : signature;
    }

    /** Tokens count up from 1, so a hole shows a table that lists only some methods. */
    @Override
    public boolean isComplete() {
        return !cutShort && lastToken - MethodDef.TOKEN_BASE == byToken.size();
    }

    @Override
    public List<String> buildIds() {
        return buildIds;
    }
}
