package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.hotspot.log.LogTreeBuilder.Step;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.Elimination;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.EliminationKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads C2's {@code <eliminate_...>} elements, which come after all parsing and name their place by a path. */
final class Eliminations {
    private Eliminations() {}

    /** Null for an unlock, which C2 logs beside its lock and without a place. Each of three formats marks it. */
    static @Nullable EliminationKind kindOfLock(Element element) throws CorruptTraceException {
        if (element.is(Attribute.CLASS, "unlock")
                || element.is(Attribute.CLASS_ID, "unlock")
                || element.is(Attribute.LOCK, "0")) {
            return null;
        } else if (element.is(Attribute.KIND, "NonEscObj")) {
            return EliminationKind.LOCK;
        } else if (element.is(Attribute.KIND, "Nested")) {
            return EliminationKind.NESTED_LOCK;
        }
        return element.is(Attribute.KIND, "Coarsened")
                ? EliminationKind.COARSENED_LOCK
                : EliminationKind.UNEXPLAINED_LOCK;
    }

    static Elimination placed(InlineTree tree, EliminationKind kind, @Nullable JvmType type, List<Step> path) {
        if (path.isEmpty()) {
            return new Elimination(kind, type, null, CallSite.UNKNOWN, 0, null);
        }
        Step last = path.get(path.size() - 1);
        List<CallSite> bodies = LateInline.bodiesAt(tree, path);
        return new Elimination(
                kind,
                type,
                last.method().method(),
                last.offset(),
                path.size(),
                bodies.size() == 1 ? bodies.get(0) : null);
    }
}
