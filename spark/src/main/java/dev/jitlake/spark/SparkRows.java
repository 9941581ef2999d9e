package dev.jitlake.spark;

import dev.jitlake.jobs.result.Rows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** A Spark result, fetched one partition at a time, with Scala's types turned into the few that {@link Rows} allows. */
final class SparkRows implements Rows {
    private final Dataset<Row> frame;
    private @Nullable Iterator<Row> rows;

    SparkRows(Dataset<Row> frame) {
        this.frame = frame;
    }

    Dataset<Row> frame() {
        return frame;
    }

    @Override
    public List<String> columns() {
        return List.of(frame.columns());
    }

    @Override
    public @Nullable List<@Nullable Object> next() {
        Iterator<Row> open = rows != null ? rows : SparkEngine.attempt(frame::toLocalIterator);
        rows = open;
        return SparkEngine.attempt(open::hasNext) ? plain(open.next().toSeq()) : null;
    }

    @Override
    public void close() {}

    private static List<@Nullable Object> plain(scala.collection.Seq<?> values) {
        List<@Nullable Object> plain = new ArrayList<>(values.size());
        for (Object value : CollectionConverters.asJava(values)) {
            plain.add(plainValue(value));
        }
        return plain;
    }

    private static @Nullable Object plainValue(@Nullable Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean || value instanceof Instant) {
            return value;
        } else if (value instanceof scala.collection.Seq<?> list) {
            return plain(list);
        } else if (value instanceof scala.collection.Map<?, ?> map) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            CollectionConverters.asJava(map)
                    .forEach((key, entry) -> entries.put(String.valueOf(plainValue(key)), plainValue(entry)));
            return entries;
        } else if (value instanceof Row struct) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (int i = 0; i < struct.size(); i++) {
                fields.put(struct.schema().fieldNames()[i], plainValue(struct.get(i)));
            }
            return fields;
        } else if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value.toString();
    }
}
