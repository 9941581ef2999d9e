package dev.jitlake.ingest.jvm;

import dev.jitlake.schemas.EliminationKind;
import dev.jitlake.schemas.EliminationRow;
import org.jspecify.annotations.Nullable;

/**
 * An allocation or a lock that C2 removed.
 *
 * @param method the one that holds the bytecode; null if the log gives no place
 * @param body that method's place in the tree; null if several fit, or none
 */
public record Elimination(
        EliminationKind kind,
        @Nullable JvmType type,
        @Nullable RunMethod method,
        int offset,
        int depth,
        @Nullable CallSite body) {
    EliminationRow row(int compileId) {
        EliminationRow row = new EliminationRow(compileId, kind);
        row.typeName = type == null ? null : type.sourceName();
        if (method != null) {
            row.methodId = method.useAt(offset);
            row.callOffset = offset < 0 ? null : offset;
            row.depth = depth;
            row.parentOrdinal = body == null || body.ordinal == 0 ? null : body.ordinal;
        }
        return row;
    }
}
