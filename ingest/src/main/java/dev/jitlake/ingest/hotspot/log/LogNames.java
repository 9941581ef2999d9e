package dev.jitlake.ingest.hotspot.log;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.jvm.DecodeCache;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.util.List;

/** Turns the names in a log's elements into values, decoding each text as seldom as it can. */
final class LogNames {
    private static final DecodeCache<Type> TYPES = new DecodeCache<>(15);
    private static final DecodeCache<Verdict> VERDICTS = new DecodeCache<>(12);

    /** A {@code <type>} or {@code <klass>}. */
    record Type(long hash, JvmType type, String descriptor) {}

    private LogNames() {}

    static Type type(Element element, boolean primitive) throws CorruptTraceException {
        long hash = element.require(Attribute.NAME).hash() + (primitive ? 1 : 0);
        Type type = TYPES.get(hash);
        if (type == null) {
            String name = element.text();
            type = TYPES.put(hash, new Type(hash, JvmType.of(name), JvmType.descriptor(name, primitive)));
        }
        return type;
    }

    /** Of the spelling of a {@code <method>} element. */
    static long hashOfMethod(Element element, Type holder, List<Type> arguments, Type result)
            throws CorruptTraceException {
        long hash = Hashing.xxh3_64()
                .hashLongLongLongToLong(
                        holder.hash, element.require(Attribute.NAME).hash(), result.hash);
        for (int i = 0; i < arguments.size(); i++) {
            hash = Hashing.xxh3_64().hashLongLongToLong(hash, arguments.get(i).hash);
        }
        return hash;
    }

    static JvmMethod method(long hash, Element element, Type holder, List<Type> arguments, Type result)
            throws CorruptTraceException {
        JvmMethod method = JvmMethod.DECODED.get(hash);
        if (method == null) {
            StringBuilder descriptor = new StringBuilder("(");
            for (Type argument : arguments) {
                descriptor.append(argument.descriptor);
            }
            descriptor.append(')').append(result.descriptor);
            method = JvmMethod.DECODED.put(
                    hash,
                    JvmMethod.of(holder.type, element.require(Attribute.NAME).text(), descriptor.toString()));
        }
        return method;
    }

    /** The method that an element spells out in its {@code method} attribute. */
    static JvmMethod spelledMethod(LogScanner scanner) throws CorruptTraceException {
        long hash = scanner.element.require(Attribute.METHOD).hash();
        JvmMethod method = JvmMethod.DECODED.get(hash);
        if (method == null) {
            method = JvmMethod.parse(scanner.element.text());
            if (method == null) {
                throw scanner.corrupt("a method is not given as holder, name and descriptor");
            }
            JvmMethod.DECODED.put(hash, method);
        }
        return method;
    }

    static Verdict verdict(Element element, boolean success) throws CorruptTraceException {
        long hash = element.require(Attribute.REASON).hash() + (success ? 1 : 0);
        Verdict verdict = VERDICTS.get(hash);
        return verdict != null ? verdict : VERDICTS.put(hash, Verdict.of(success, element.text()));
    }
}
