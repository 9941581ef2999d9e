package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.SampleKind;
import dev.jitlake.schemas.SampleRow;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The totals of the sampled stacks, per frame and callee. */
final class Profile {
    /** In place of the {@code method_id} of a frame whose address lies in no known code. */
    static final long UNNAMED = 0;

    private record Frame(SampleKind kind, long method, long callee) {}

    private static final class Total {
        long self;
        long total;
        long lastStack;
    }

    private final Map<Frame, Total> totals = new LinkedHashMap<>();
    private final Map<SampleKind, Long> unattributed = new EnumMap<>(SampleKind.class);
    private final Map<SampleKind, Long> ofRecorder = new EnumMap<>(SampleKind.class);
    private long stacks;

    void leaveOut(SampleKind kind, long weight) {
        if (weight > 0) {
            ofRecorder.merge(kind, weight, Long::sum);
        }
    }

    /** @param frames innermost first */
    void add(SampleKind kind, long[] frames, long weight) {
        if (weight == 0) {
            return;
        }
        if (kind != SampleKind.NATIVE && (frames.length == 0 || frames[0] == UNNAMED)) {
            unattributed.merge(kind, weight, Long::sum);
        }
        stacks++;
        for (int i = 0; i < frames.length; i++) {
            if (frames[i] != UNNAMED) {
                Total total = totals.computeIfAbsent(
                        new Frame(kind, frames[i], i == 0 ? UNNAMED : frames[i - 1]), frame -> new Total());
                total.self += i == 0 ? weight : 0;
                if (total.lastStack != stacks) {
                    total.total += weight;
                    total.lastStack = stacks;
                }
            }
        }
    }

    /** Returns whether all the weight has a method. */
    boolean emit(RowSink sink) {
        totals.forEach((frame, total) -> {
            SampleRow row = new SampleRow(frame.kind, frame.method);
            row.calleeId = frame.callee == UNNAMED ? null : frame.callee;
            row.selfWeight = total.self;
            row.totalWeight = total.total;
            row.nativeWeight = frame.kind == SampleKind.CPU ? 0L : null;
            sink.add(row);
        });
        unattributed.forEach(
                (kind, weight) -> sink.add(new CounterRow("sample_weight_without_stack", Column.textOf(kind), weight)));
        ofRecorder.forEach(
                (kind, weight) -> sink.add(new CounterRow("sample_weight_of_recorder", Column.textOf(kind), weight)));
        return unattributed.isEmpty();
    }
}
