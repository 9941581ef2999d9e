package dev.jitlake.ingest.hotspot.jfr.chunk;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.hotspot.jfr.chunk.JfrType.Encoding;
import dev.jitlake.ingest.hotspot.jfr.chunk.JfrType.Field;
import dev.jitlake.ingest.jvm.DecodeCache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types of a chunk. Their ids differ from JDK to JDK, so everything is looked up by name. */
final class Metadata {
    private static final int MAX_DEPTH = 16;
    private static final int MAX_FIELDS = 1024;
    private static final Map<String, Encoding> PRIMITIVES = Map.of(
            "boolean", Encoding.BYTE,
            "byte", Encoding.BYTE,
            "char", Encoding.INT,
            "short", Encoding.INT,
            "int", Encoding.INT,
            "long", Encoding.LONG,
            "float", Encoding.FLOAT,
            "double", Encoding.DOUBLE,
            "java.lang.String", Encoding.STRING);

    /** The runs of a corpus mostly share one JDK, and so one metadata record of some 100 KB. */
    private static final DecodeCache<Metadata> CACHE = new DecodeCache<>(6);

    private final LongObjectHashMap<JfrType> byId = new LongObjectHashMap<>();

    private record Element(String name, Map<String, String> attributes, List<Element> children) {
        String get(String attribute) {
            return attributes.getOrDefault(attribute, "");
        }
    }

    /** @param in just past the record's size and type */
    static Metadata read(Cursor in) {
        in.varint(); // start
        in.varint(); // duration
        in.varint(); // id
        long hash = Hashing.xxh3_64().hashBytesToLong(in.bytes, in.position, in.limit - in.position);
        Metadata metadata = CACHE.get(hash);
        return metadata != null ? metadata : CACHE.put(hash, new Metadata(in));
    }

    private Metadata(Cursor in) {
        List<String> strings = new ArrayList<>();
        for (int n = in.count(); n > 0; n--) {
            strings.add(Objects.requireNonNullElse(in.string(), ""));
        }
        Map<Long, Element> classes = new HashMap<>();
        for (Element section : element(in, strings, 0).children) {
            for (Element declared : section.children) {
                if (declared.name.equals("class")) {
                    classes.put(id(declared.get("id"), in), declared);
                }
            }
        }
        classes.forEach((id, declared) -> {
            List<Field> fields = new ArrayList<>();
            flatten(declared, id, "", classes, fields, in, 0);
            byId.put(id, new JfrType(id, declared.get("name"), fields));
        });
    }

    @Nullable
    JfrType type(long id) {
        return byId.get(id);
    }

    private static Element element(Cursor in, List<String> strings, int depth) {
        if (depth > MAX_DEPTH) {
            throw in.malformed("the metadata nests more than " + MAX_DEPTH + " deep");
        }
        Element element = new Element(string(in, strings), new HashMap<>(), new ArrayList<>());
        for (int n = in.count(); n > 0; n--) {
            element.attributes.put(string(in, strings), string(in, strings));
        }
        for (int n = in.count(); n > 0; n--) {
            Element child = element(in, strings, depth + 1);
            if (!child.name.equals("annotation") && !child.name.equals("setting")) {
                element.children.add(child);
            }
        }
        return element;
    }

    private static String string(Cursor in, List<String> strings) {
        long index = in.varint();
        if (index < 0 || index >= strings.size()) {
            throw in.malformed("the metadata has no string " + index);
        }
        return strings.get((int) index);
    }

    private static void flatten(
            Element declared,
            long id,
            String path,
            Map<Long, Element> classes,
            List<Field> fields,
            Cursor in,
            int depth) {
        if (depth > MAX_DEPTH || fields.size() > MAX_FIELDS) {
            throw in.malformed("the type " + declared.get("name") + " contains itself or has too many fields");
        }
        Encoding primitive = PRIMITIVES.get(declared.get("name"));
        if (primitive != null) {
            fields.add(new Field(path, primitive, id));
            return;
        }
        int before = fields.size();
        for (Element field : declared.children) {
            String name = path.isEmpty() ? field.get("name") : path + "." + field.get("name");
            long typeId = id(field.get("class"), in);
            Element type = classes.get(typeId);
            boolean pooled = field.get("constantPool").equals("true");
            if (type == null) {
                throw in.malformed("the field " + name + " has the unknown type " + typeId);
            } else if (field.get("dimension").equals("1")) {
                fields.add(new Field(name, pooled ? Encoding.POOLED_ARRAY : Encoding.ARRAY, typeId));
            } else if (pooled) {
                fields.add(new Field(name, Encoding.POOLED, typeId));
            } else {
                flatten(type, typeId, name, classes, fields, in, depth + 1);
            }
        }
        if (depth > 0 && fields.size() == before) {
            throw in.malformed("the field " + path + " has a type without fields");
        }
    }

    private static long id(String text, Cursor in) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw in.malformed("the metadata has the type id '" + text + "'");
        }
    }

    boolean declares(String name) {
        for (var type : byId.values()) {
            if (type.value.name().equals(name)) {
                return true;
            }
        }
        return false;
    }
}
