package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** JFR's allocation samples of one class, at one bytecode, in one piece of code. */
public final class AllocationRow implements Row {
    @Meaning("The method that allocated: the innermost frame.")
    public final long methodId;

    @Meaning("Bytecode offset in that method, where known.")
    public @Nullable Integer callOffset;

    @Meaning("The class of the object, such as `int[]`. NULL if the recording does not name it.")
    public @Nullable String typeName;

    @Meaning("True if the method was being interpreted.")
    public boolean isInterpreted;

    @Meaning(
            "The code that ran. JFR names only its root, so this is the root's code of the highest tier in use at the time. NULL in the interpreter or a native method, and if the trace has none.")
    public @Nullable Integer compileId;

    @Meaning("Number of samples.")
    public long samples;

    @Meaning("The bytes that they stand for: each sample has all that its thread allocated since the one before.")
    public long sampledBytes;

    public AllocationRow(long methodId) {
        this.methodId = methodId;
    }
}
