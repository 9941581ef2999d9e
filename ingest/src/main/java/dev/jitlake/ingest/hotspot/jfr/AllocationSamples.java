package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.RunningFrames.CodeAtTime;
import dev.jitlake.ingest.hotspot.jfr.RunningFrames.Frame;
import dev.jitlake.ingest.hotspot.life.Code;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.reader.Journal;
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

    /** For each sample the number of its site, its time and its weight. */
    final Journal samples = new Journal();

    private final Numbering<Site> sites = new Numbering<>();

    void add(Site site, long atNanos, long bytes) {
        samples.putInt(sites.of(site));
        samples.putLong(atNanos);
        samples.putLong(bytes);
    }

    /** @param ids gives the {@code method_id} for a method's number */
    void emit(IntToLongFunction ids, CodeAtTime codes, RowSink sink) {
        Map<Key, AllocationRow> rows = new LinkedHashMap<>();
        for (samples.rewind(); samples.hasMore(); ) {
            Site site = sites.get(samples.getInt());
            Code code = site.frame.codeAt(samples.getLong(), codes);
            Key key = new Key(
                    ids.applyAsLong(site.frame.method()),
                    site.offset,
                    site.type == null ? null : site.type.sourceName(),
                    site.frame.type() == FrameType.INTERPRETED,
                    code == null ? null : code.compileId);
            AllocationRow row = rows.computeIfAbsent(key, AllocationSamples::rowOf);
            row.samples++;
            row.sampledBytes += samples.getLong();
        }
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
