package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The compilations that are open on one thread. They nest when the JIT runs managed code, and one that throws never
 * ends, so an event belongs to the innermost one that it names.
 */
final class CompilingThread {
    /** Deeper than real nesting goes: what lies further down has thrown. */
    private static final int MAX_OPEN = 32;

    private static final class Open {
        final Compile compile;
        final long runtimeId;
        final byte[] name;
        final RichDebugInfo tree = new RichDebugInfo();
        long nestedTicks;
        boolean isNestingKnown = true;

        Open(Compile compile, long runtimeId, byte[] name) {
            this.compile = compile;
            this.runtimeId = runtimeId;
            this.name = name;
        }
    }

    /** Whether it is the thread that recompiles methods for a higher tier. */
    boolean isBackground;

    private final Symbols symbols;
    private final Consumer<Compile> done;
    private final List<Open> stack = new ArrayList<>(2);

    /** The last one to end. Its tree, and the tokens of the tree's nodes, follow its end. */
    private @Nullable Open ended;

    CompilingThread(Symbols symbols, Consumer<Compile> done) {
        this.symbols = symbols;
        this.done = done;
    }

    /** @param name the bytes with which its decisions begin */
    void begin(Compile compile, long runtimeId, byte[] name) {
        settle();
        if (stack.size() == MAX_OPEN) {
            done.accept(stack.remove(0).compile);
        }
        stack.add(new Open(compile, runtimeId, name));
    }

    /** Reads the name of a root, and finds its compilation. */
    @Nullable
    Compile named(Payload event) {
        for (int i = stack.size() - 1; i >= 0; i--) {
            if (event.skipIfNext(stack.get(i).name)) {
                return resume(i).compile;
            }
        }
        return null;
    }

    /** Passes over the name of the current root, if that comes next. */
    boolean skipRoot(Payload event) {
        return event.skipIfNext(stack.get(stack.size() - 1).name);
    }

    @Nullable
    Compile withId(long runtimeId) {
        for (int i = stack.size() - 1; i >= 0; i--) {
            if (stack.get(i).runtimeId == runtimeId) {
                return resume(i).compile;
            }
        }
        return null;
    }

    /** Those above it have thrown, at a time that the trace does not give. */
    private Open resume(int index) {
        Open open = stack.get(index);
        while (stack.size() > index + 1) {
            done.accept(stack.remove(stack.size() - 1).compile);
            open.isNestingKnown = false;
        }
        return open;
    }

    /** Ends the compilation that {@link #withId} has just found. */
    void end(long ticks) {
        settle();
        Open open = stack.remove(stack.size() - 1);
        long total = ticks - open.compile.startTicks;
        open.compile.lastTicks = ticks;
        if (open.isNestingKnown && total >= open.nestedTicks) {
            open.compile.selfTicks = total - open.nestedTicks;
        }
        if (!stack.isEmpty()) {
            stack.get(stack.size() - 1).nestedTicks += total;
        }
        ended = open;
    }

    void richDebugInfo(Payload event) throws CorruptTraceException {
        event.skip(Short.BYTES);
        if (ended != null && event.i64() == ended.runtimeId) {
            event.skip(2 * Long.BYTES);
            ended.tree.add(event);
        }
    }

    private void settle() {
        if (ended != null) {
            ended.compile.hasTree = ended.tree.applyTo(ended.compile, symbols);
            done.accept(ended.compile);
            ended = null;
        }
    }

    /** No later event belongs to what is open now. */
    void breakOff() {
        settle();
        stack.forEach(open -> done.accept(open.compile));
        stack.clear();
    }
}
