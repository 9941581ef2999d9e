package dev.jitlake.ingest.hotspot.text;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** With the {@code tid} decorator, a line belongs to the compile that its thread began last. */
final class AttributionByThread implements Attribution {
    private final TextTreeBuilder trees;
    private final Map<Long, PrintedCompile> byThread = new LinkedHashMap<>();

    AttributionByThread(TextTreeBuilder trees) {
        this.trees = trees;
    }

    @Override
    public void started(PrintedCompile compile) {
        trees.close(byThread.put(compile.header.stamp().thread(), compile));
    }

    @Override
    public @Nullable PrintedCompile of(long thread, Decision call) {
        return byThread.get(thread);
    }

    @Override
    public void lostLine(long thread) {
        byThread.forEach((own, compile) -> compile.isDoubtful |= thread == own || thread == Stamp.ABSENT);
    }

    @Override
    public void closeAll() {
        byThread.values().forEach(trees::close);
        byThread.clear();
    }
}
