package dev.jitlake.ingest.hotspot;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.jfr.Value;
import org.jspecify.annotations.Nullable;

/** Resolves the three ways in which a chunk names a method to the recording's numbers. */
final class ChunkMethods {
    private static final Memo<JvmMethod> SPELLED = new Memo<>(16);
    private static final int UNSEEN = -2;

    private final Recording recording;
    private final LongIntHashMap byKey = new LongIntHashMap(1024);
    private final LongObjectHashMap<JvmType> types = new LongObjectHashMap<>();

    ChunkMethods(Recording recording) {
        this.recording = recording;
    }

    /** The pooled method in a field, or {@link Recording#NO_METHOD}. */
    int pooled(Value value, int field) {
        long key = value.number(field);
        int number = byKey.getOrDefault(key, UNSEEN);
        if (number == UNSEEN) {
            Value constant = value.pooled(field);
            JvmMethod method = constant == null ? null : resolve(constant);
            number = method == null ? Recording.NO_METHOD : recording.number(method);
            byKey.put(key, number);
        }
        return number;
    }

    private @Nullable JvmMethod resolve(Value method) {
        int typeField = method.field("type");
        JvmType type = types.get(method.number(typeField));
        if (type == null) {
            Value holder = method.pooled(typeField);
            String name = holder == null ? null : holder.text(holder.field("name"));
            if (name == null) {
                return null;
            }
            type = JvmType.of(name);
            types.put(method.number(typeField), type);
        }
        String name = method.text(method.field("name"));
        String descriptor = method.text(method.field("descriptor"));
        return name == null || descriptor == null ? null : JvmMethod.of(type, name, descriptor);
    }

    /**
     * A callee, whose type, name and descriptor stand in three fields from {@code first} on. The VM writes them in
     * place and never through a pool, so the same bytes mean the same method in any recording.
     */
    int callee(Value event, int first) {
        long hash = event.hash(first, first + 2);
        JvmMethod method = SPELLED.get(hash);
        if (method == null) {
            method = spelled(event, first);
            if (method == null) {
                return Recording.NO_METHOD;
            }
            SPELLED.put(hash, method);
        }
        return recording.number(method);
    }

    /** The position of the first of three fields that spell a method out. */
    static int spelledAt(Value event, String prefix) {
        int first = event.field(prefix + "type");
        if (event.field(prefix + "name") != first + 1 || event.field(prefix + "descriptor") != first + 2) {
            throw event.malformed(event.type().name() + " has its fields in an unknown order");
        }
        return first;
    }

    static @Nullable JvmMethod spelled(Value event, int first) {
        String type = event.text(first);
        String name = event.text(first + 1);
        String descriptor = event.text(first + 2);
        return type == null || name == null || descriptor == null
                ? null
                : JvmMethod.of(JvmType.of(type), name, descriptor);
    }
}
