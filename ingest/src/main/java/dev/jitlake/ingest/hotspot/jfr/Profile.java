package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.SampleKind;
import dev.jitlake.schemas.SampleRow;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** The totals of a recording's sampled stacks, per frame and call site. */
final class Profile {
    private record Frame(SampleKind kind, int method, int offset, int callee) {}

    private record Site(SampleKind kind, int method, int offset) {}

    private static final class Total {
        long self;
        long total;
        long lastStack;

        /** A recursive stack counts once. */
        void count(long stack, long weight) {
            total += lastStack == stack ? 0 : weight;
            lastStack = stack;
        }
    }

    private final Map<Frame, Total> totals = new LinkedHashMap<>();
    private final Map<Site, Total> sites = new HashMap<>();
    private long stacks;

    /** The weight of the samples whose stack is missing, per kind. */
    final Map<SampleKind, Long> unattributed = new EnumMap<>(SampleKind.class);

    /** The weight of the samples in the recorder's code, which are no part of the profile. */
    final Map<SampleKind, Long> ofRecorder = new EnumMap<>(SampleKind.class);

    /** @param frames method number and offset of each frame, innermost first */
    void add(SampleKind kind, IntArrayList frames, long weight) {
        if (frames.isEmpty() || frames.get(0) == Recording.NO_METHOD) {
            unattributed.merge(kind, weight, Long::sum);
            return;
        }
        stacks++;
        int callee = Recording.NO_METHOD;
        for (int i = 0; i < frames.size() && frames.get(i) != Recording.NO_METHOD; i += 2) {
            Total total = totals.computeIfAbsent(
                    new Frame(kind, frames.get(i), frames.get(i + 1), callee), frame -> new Total());
            total.self += i == 0 ? weight : 0;
            total.count(stacks, weight);
            siteOf(kind, frames.get(i), frames.get(i + 1)).count(stacks, weight);
            callee = frames.get(i);
        }
    }

    private Total siteOf(SampleKind kind, int method, int offset) {
        return sites.computeIfAbsent(new Site(kind, method, offset), site -> new Total());
    }

    /** @param ids gives the {@code method_id} for a method's number */
    void emit(IntToLongFunction ids, RowSink sink) {
        totals.forEach((frame, total) -> {
            SampleRow row = new SampleRow(frame.kind, ids.applyAsLong(frame.method));
            row.callOffset = frame.offset < 0 ? null : frame.offset;
            row.calleeId = frame.callee == Recording.NO_METHOD ? null : ids.applyAsLong(frame.callee);
            row.selfWeight = total.self;
            row.totalWeight = total.total;
            row.siteWeight = siteOf(frame.kind, frame.method, frame.offset).total;
            sink.add(row);
        });

        ofRecorder.forEach(
                (kind, weight) -> sink.add(new CounterRow("sample_weight_of_recorder", Column.textOf(kind), weight)));
        unattributed.forEach(
                (kind, weight) -> sink.add(new CounterRow("sample_weight_without_stack", Column.textOf(kind), weight)));
    }
}
