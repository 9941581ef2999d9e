package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.events.EventScan;
import dev.jitlake.ingest.dotnet.events.Samples;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.SampleKind;
import dev.jitlake.schemas.SampleRow;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The totals of the sampled stacks, per frame and callee. */
final class Profile {
    /** In place of the {@code method_id} of a frame whose address lies in no known code. */
    private static final long UNNAMED = 0;

    private record Frame(SampleKind kind, long method, long callee) {}

    private static final class Total {
        long self;
        long total;
        long lastStack;
    }

    private final Map<Frame, Total> totals = new LinkedHashMap<>();
    private final Map<SampleKind, Long> unattributed = new EnumMap<>(SampleKind.class);
    private final Map<SampleKind, Long> ofRecorder = new EnumMap<>(SampleKind.class);
    private final Map<SampleKind, Long> counts;
    private long stacks;

    /** Leaves out what the tracing itself ran, and shows the other stacks to the regimes. */
    Profile(EventScan scan, Recorder recorder, Regimes regimes, MethodIds methods) {
        scan.samples.forEach(scan.code, (frames, weights) -> {
            boolean isOfRecorder = recorder.owns(frames);
            long[] ids = {};
            if (!isOfRecorder) {
                regimes.ranInProgram(frames);
                ids = Arrays.stream(frames)
                        .dropWhile(recorder::isSamplersStop)
                        .mapToLong(frame -> frame == null ? UNNAMED : methods.of(frame))
                        .toArray();
            }
            for (int i = 0; i < weights.length; i++) {
                if (weights[i] > 0 && isOfRecorder) {
                    ofRecorder.merge(Samples.KINDS.get(i), weights[i], Long::sum);
                } else if (weights[i] > 0) {
                    add(Samples.KINDS.get(i), ids, weights[i]);
                }
            }
        });
        counts = scan.samples.counts;
    }

    /** @param frames innermost first */
    private void add(SampleKind kind, long[] frames, long weight) {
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
        count("sample_count", counts, sink);
        count("sample_weight_without_stack", unattributed, sink);
        count("sample_weight_of_recorder", ofRecorder, sink);
        return unattributed.isEmpty();
    }

    private static void count(String name, Map<SampleKind, Long> values, RowSink sink) {
        values.forEach((kind, value) -> sink.add(new CounterRow(name, Column.textOf(kind), value)));
    }
}
