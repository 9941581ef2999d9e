package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.LongArrayList;
import dev.jitlake.ingest.hotspot.jfr.RunningFrames.CodeAtTime;
import dev.jitlake.ingest.hotspot.jfr.RunningFrames.Frame;
import dev.jitlake.ingest.hotspot.life.Code;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.AllocationRow;
import dev.jitlake.schemas.FrameType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A recording's allocation samples, by bytecode and class. It keeps their times, since a sample shows that C2 kept an
 * allocation only if C2's code ran, and a frame does not say whose code it is in.
 */
final class AllocationSamples {
    record Site(Frame frame, int offset, @Nullable JvmType type) {}

    private record Key(
            long method,
            int offset,
            @Nullable String type,
            boolean isInterpreted,
            @Nullable Integer compileId) {}

    /** The time and then the weight of each sample. */
    private final Map<Site, LongArrayList> samples = new LinkedHashMap<>();

    void add(Site site, long atNanos, long bytes) {
        samples.computeIfAbsent(site, unused -> new LongArrayList(2)).add(atNanos, bytes);
    }

    /** @param ids gives the {@code method_id} for a method's number */
    void emit(IntToLongFunction ids, CodeAtTime codes, RowSink sink) {
        Map<Key, AllocationRow> rows = new LinkedHashMap<>();
        samples.forEach((site, values) -> {
            long method = ids.applyAsLong(site.frame.method());
            String type = site.type == null ? null : site.type.sourceName();
            boolean isInterpreted = site.frame.type() == FrameType.INTERPRETED;
            for (int i = 0; i < values.size(); i += 2) {
                Code code = site.frame.codeAt(values.get(i), codes);
                Key key = new Key(method, site.offset, type, isInterpreted, code == null ? null : code.compileId);
                AllocationRow row = rows.computeIfAbsent(key, AllocationSamples::rowOf);
                row.samples++;
                row.sampledBytes += values.get(i + 1);
            }
        });
        rows.values().forEach(sink::add);
    }

    private static AllocationRow rowOf(Key key) {
        AllocationRow row = new AllocationRow(key.method);
        row.callOffset = key.offset < 0 ? null : key.offset;
        row.typeName = key.type;
        row.isInterpreted = key.isInterpreted;
        row.compileId = key.compileId;
        return row;
    }
}
