package dev.jitlake.ingest.hotspot.life;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CodeCacheRow;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * A process's readings of its code cache, in any order. A log has one for each compile, so a segment's time is cut into
 * equal stretches, as short as keeps the series small. Of each, the fullest reading stays, and the first that said full.
 */
public final class CacheReadings {
    /** The segment of the log's readings. */
    public static final String ALL = "all";

    static final int MAX_READINGS = 200;

    private static final Comparator<CodeCacheRow> EARLIEST = Comparator.<CodeCacheRow>comparingLong(row -> row.atNs)
            .thenComparingLong(row -> row.freeBytes)
            .thenComparing(row -> row.nmethods, Comparator.nullsLast(Comparator.naturalOrder()));
    private static final Comparator<CodeCacheRow> FULLEST =
            Comparator.<CodeCacheRow>comparingLong(row -> row.freeBytes).thenComparing(EARLIEST);

    private static final class Series {
        final Map<Long, CodeCacheRow> kept = new HashMap<>();
        long stretchNs = 1_000_000;

        void put(CodeCacheRow row) {
            long key = 2 * Math.floorDiv(row.atNs, stretchNs) + (row.isFull ? 1 : 0);
            kept.merge(key, row, BinaryOperator.minBy(row.isFull ? EARLIEST : FULLEST));
        }
    }

    private final Map<String, Series> segments = new TreeMap<>();

    public void add(CodeCacheRow row) {
        Series series = segments.computeIfAbsent(row.segment, unused -> new Series());
        series.put(row);
        while (series.kept.size() > MAX_READINGS) {
            List<CodeCacheRow> rows = List.copyOf(series.kept.values());
            series.kept.clear();
            series.stretchNs *= 2;
            rows.forEach(series::put);
        }
    }

    /** Emits the series, with the size of the whole cache if the run's flags give it. */
    public void emit(Map<String, String> flags, RowSink sink) {
        String size = flags.getOrDefault("ReservedCodeCacheSize", "");
        Long reserved = size.matches("\\d{1,18}") ? Long.valueOf(size) : null;
        for (Series series : segments.values()) {
            for (CodeCacheRow row :
                    series.kept.values().stream().sorted(EARLIEST).toList()) {
                row.reservedBytes = row.segment.equals(ALL) ? reserved : row.reservedBytes;
                sink.add(row);
            }
        }
    }
}
