package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.LongArrayList;
import dev.jitlake.ingest.hotspot.life.Code;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.reader.Journal;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.FrameSampleRow;
import dev.jitlake.schemas.FrameType;
import dev.jitlake.schemas.SampleKind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The innermost frames of a recording's CPU samples. It keeps their times, which tell the tier once the code's life is known. */
final class RunningFrames {
    /**
     * @param root the method whose code ran
     * @param isC1 async-profiler says that the code is C1's
     */
    record Frame(SampleKind kind, int method, @Nullable FrameType type, int root, boolean isC1) {
        /** Null unless the frame is compiled, and the trace shows code for it. */
        @Nullable
        Code codeAt(long atNanos, CodeAtTime codes) {
            boolean isCompiled = type == FrameType.COMPILED || type == FrameType.INLINED;
            return isCompiled && root != Recording.NO_METHOD ? codes.find(root, atNanos) : null;
        }
    }

    /** Finds the code of a method, by its number, at a time since the epoch. */
    interface CodeAtTime {
        @Nullable
        Code find(int method, long atNanos);
    }

    private record Key(
            SampleKind kind,
            long method,
            @Nullable FrameType type,
            @Nullable Long root,
            @Nullable String compiler,
            @Nullable Integer tier) {}

    /** The number of a frame, and the times of some of its samples. */
    final Journal times = new Journal();

    private final Numbering<Frame> frames = new Numbering<>();

    void add(Frame frame, LongArrayList atNanos) {
        times.putInt(frames.of(frame));
        times.putLongs(atNanos.toArray());
    }

    /** @param ids gives the {@code method_id} for a method's number */
    void emit(IntToLongFunction ids, CodeAtTime codes, RowSink sink) {
        Map<Key, Long> weights = new LinkedHashMap<>();
        for (times.rewind(); times.hasMore(); ) {
            Frame frame = frames.get(times.getInt());
            long method = ids.applyAsLong(frame.method);
            Long root = frame.root == Recording.NO_METHOD ? null : ids.applyAsLong(frame.root);
            for (long atNanos : times.getLongs()) {
                Code code = frame.codeAt(atNanos, codes);
                String compiler = frame.isC1 ? Compilers.C1 : code == null ? null : code.compiler;
                Integer tier = code != null && Objects.equals(compiler, code.compiler) ? code.tier : null;
                weights.merge(new Key(frame.kind, method, frame.type, root, compiler, tier), 1L, Long::sum);
            }
        }
        weights.forEach((key, weight) -> sink.add(rowOf(key, weight)));
    }

    private static FrameSampleRow rowOf(Key key, long weight) {
        FrameSampleRow row = new FrameSampleRow(key.kind, key.method);
        row.frameType = key.type;
        row.rootId = key.root;
        row.compiler = key.compiler;
        row.tier = key.tier;
        row.weight = weight;
        return row;
    }
}
