package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** An allocation or a lock that C2 removed, in a compile's last attempt. Each copy of a bytecode has a row. */
public final class EliminationRow implements Row {
    @Meaning("The compilation.")
    public final int compileId;

    @Meaning(
            "By escape analysis: `allocation` or `lock`. By other means: `boxing` (an unused `valueOf`), `nested_lock` or `coarsened_lock`. `unexplained_lock` if the log does not say.")
    public final EliminationKind kind;

    @Meaning("The method that holds the bytecode. NULL if the log does not say.")
    public @Nullable Long methodId;

    @Meaning("Its bytecode offset. NULL for the lock of a synchronized method.")
    public @Nullable Integer callOffset;

    @Meaning(
            "The row of `inlines` whose body holds the bytecode. NULL in the root, and if the tree has several such bodies.")
    public @Nullable Integer parentOrdinal;

    @Meaning("1 in the root. NULL if the log does not say.")
    public @Nullable Integer depth;

    @Meaning("The class of the object, such as `int[]`. NULL for a lock.")
    public @Nullable String typeName;

    public EliminationRow(int compileId, EliminationKind kind) {
        this.compileId = compileId;
        this.kind = kind;
    }
}
