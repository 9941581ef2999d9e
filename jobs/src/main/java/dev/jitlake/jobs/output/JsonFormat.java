package dev.jitlake.jobs.output;

import com.google.gson.stream.JsonWriter;
import dev.jitlake.jobs.result.Rows;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One JSON array with an object on each line. Numbers keep all their digits; NaN and the infinities become strings. */
final class JsonFormat {
    private JsonFormat() {}

    static long write(Rows rows, Writer out) throws IOException {
        List<String> keys = distinct(rows.columns());
        long count = 0;
        out.write('[');
        for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next(), count++) {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            for (int i = 0; i < keys.size(); i++) {
                object.put(keys.get(i), row.get(i));
            }
            out.write(count == 0 ? "\n" : ",\n");
            // JSON allows some control characters raw; their escapes mean the same and are safe on a terminal.
            out.write(Text.visible(toJson(object)));
        }
        out.write(count == 0 ? "]\n" : "\n]\n");
        return count;
    }

    static String toJson(Object value) {
        StringWriter text = new StringWriter();
        try {
            writeValue(value, new JsonWriter(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void writeValue(@Nullable Object value, JsonWriter json) throws IOException {
        if (value == null) {
            json.nullValue();
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.value(number);
        } else if (value instanceof Boolean truth) {
            json.value(truth);
        } else if (value instanceof List<?> list) {
            json.beginArray();
            for (Object element : list) {
                writeValue(element, json);
            }
            json.endArray();
        } else if (value instanceof Map<?, ?> map) {
            json.beginObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                writeValue(entry.getValue(), json.name(entry.getKey().toString()));
            }
            json.endObject();
        } else {
            json.value(value.toString());
        }
    }

    /** SQL allows two columns of one name, but a reader of JSON would keep only one of them. */
    private static List<String> distinct(List<String> columns) {
        Set<String> keys = new LinkedHashSet<>();
        for (String column : columns) {
            String key = column;
            for (int n = 1; !keys.add(key); n++) {
                key = column + "_" + n;
            }
        }
        return List.copyOf(keys);
    }
}
