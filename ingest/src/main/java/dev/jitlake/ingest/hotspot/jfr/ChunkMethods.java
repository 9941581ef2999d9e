package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.LongIntHashMap;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Resolves the three ways in which a chunk names a method to numbers, once for each constant or spelling. */
final class ChunkMethods {
    private static final int UNSEEN = -2;

    private final ToIntFunction<JvmMethod> numbering;
    private final LongIntHashMap byKey = new LongIntHashMap(1024);
    private final LongIntHashMap bySpelling = new LongIntHashMap(1024);
    private long lastKey;
    private int last = UNSEEN;

    ChunkMethods(ToIntFunction<JvmMethod> numbering) {
        this.numbering = numbering;
    }

    /** The pooled method in a field, or {@link Recording#NO_METHOD}. */
    int pooled(Value value, int field) {
        long key = value.number(field);
        if (key != lastKey || last == UNSEEN) {
            lastKey = key;
            last = byKey.getOrDefault(key, UNSEEN);
            if (last == UNSEEN) {
                last = number(named(value.pooled(field)));
                byKey.put(key, last);
            }
        }
        return last;
    }

    private int number(@Nullable JvmMethod method) {
        return method == null ? Recording.NO_METHOD : numbering.applyAsInt(method);
    }

    /** A constant's method; null if the chunk does not have all its names. */
    static @Nullable JvmMethod named(@Nullable Value method) {
        Value holder = method == null ? null : method.pooled(method.field("type"));
        return method == null || holder == null
                ? null
                : named(holder, holder.field("name"), method, method.field("name"), method.field("descriptor"));
    }

    /** A method whose type, name and descriptor stand in three fields from {@code first} on. */
    int spelled(Value event, int first) {
        long hash = event.hash(first, first + 2);
        int number = bySpelling.getOrDefault(hash, UNSEEN);
        if (number == UNSEEN) {
            number = number(named(event, first, event, first + 1, first + 2));
            bySpelling.put(hash, number);
        }
        return number;
    }

    /** The runs of a corpus name the same methods over and over, so the texts are decoded only once. */
    private static @Nullable JvmMethod named(
            Value holder, int typeField, Value method, int nameField, int descriptorField) {
        long hash = Hashing.xxh3_64()
                .hashLongLongLongToLong(
                        holder.textHash(typeField), method.textHash(nameField), method.textHash(descriptorField));
        JvmMethod known = JvmMethod.DECODED.get(hash);
        if (known == null) {
            String type = holder.text(typeField);
            String name = method.text(nameField);
            String descriptor = method.text(descriptorField);
            if (type == null || name == null || descriptor == null) {
                return null;
            }
            known = JvmMethod.DECODED.put(hash, JvmMethod.of(JvmType.of(type), name, descriptor));
        }
        return known;
    }

    /** The position of the first of three fields that spell a method out. */
    static int spelledAt(Value event, String prefix) {
        int first = event.field(prefix + "type");
        if (event.field(prefix + "name") != first + 1 || event.field(prefix + "descriptor") != first + 2) {
            throw event.malformed(event.type().name() + " has its fields in an unknown order");
        }
        return first;
    }
}
