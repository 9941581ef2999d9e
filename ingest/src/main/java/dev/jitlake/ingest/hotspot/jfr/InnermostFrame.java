package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.schemas.FrameType;
import dev.jitlake.schemas.SampleKind;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a stack's frames from the inside, to find its innermost Java frame and the method in whose code that ran. */
final class InnermostFrame implements Consumer<Value> {
    /** Only async-profiler has this type. */
    private static final String C1_FRAME = "C1 compiled";

    private static final Map<String, FrameType> TYPES = Map.ofEntries(
            Map.entry("Interpreted", FrameType.INTERPRETED),
            Map.entry("JIT compiled", FrameType.COMPILED),
            Map.entry(C1_FRAME, FrameType.COMPILED),
            Map.entry("Inlined", FrameType.INLINED),
            Map.entry("Native", FrameType.NATIVE));

    private final Recording recording;
    private final ChunkMethods methods;
    private int method = Recording.NO_METHOD;
    private int root = Recording.NO_METHOD;
    private @Nullable FrameType type;
    private boolean hasNativeFrames;
    private boolean isC1;
    private boolean isDone;

    InnermostFrame(Recording recording, ChunkMethods methods) {
        this.recording = recording;
        this.methods = methods;
    }

    /** async-profiler gives an impossible result type to the frames of C and of the kernel. */
    static boolean isJava(@Nullable JvmMethod method) {
        return method == null || !method.descriptor().endsWith(")L;");
    }

    @Override
    public void accept(Value frame) {
        if (isDone) {
            return;
        }
        int number = methods.pooled(frame, frame.field("method"));
        if (!isJava(recording.method(number))) {
            hasNativeFrames = true;
            return;
        }
        String text = Objects.requireNonNullElse(frame.text(frame.field("type")), "");
        if (method == Recording.NO_METHOD) {
            method = number;
            type = hasNativeFrames ? FrameType.NATIVE : TYPES.get(text);
        }
        // An inlined frame runs in the code of the next frame outward that is not.
        if (type != FrameType.INLINED || TYPES.get(text) != FrameType.INLINED) {
            isDone = true;
            root = number;
            isC1 = type != FrameType.NATIVE && text.equals(C1_FRAME);
        }
    }

    RunningFrames.Frame of(SampleKind kind) {
        return new RunningFrames.Frame(kind, method, type, root, isC1);
    }
}
