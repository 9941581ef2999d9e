package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/**
 * A type in the profile of a virtual call. The profile belongs to the caller's bytecode: all inlined copies and all
 * compilations read the same one, so their counts are not to be summed.
 */
public final class ReceiverRow implements Row {
    @Meaning("The compilation that read the profile. NULL on .NET, whose trace lists the profiles as the process ends.")
    @Encoded(Encoded.As.DELTAS)
    public @Nullable Integer compileId;

    @Meaning("The call's first row in `inlines`. NULL on .NET.")
    public @Nullable Integer ordinal;

    @Meaning("The method that holds the call.")
    public final long callerId;

    @Meaning("Bytecode or IL offset of the call in the caller.")
    public final int callOffset;

    @Meaning(
            "`monomorphic`, `bimorphic` or `megamorphic` (more than two types). It repeats in each row of the call. NULL if the trace does not prove which.")
    public @Nullable Morphism morphism;

    @Meaning("1 for the commonest type that the profile holds. C2's holds the first two that it met.")
    public final int place;

    @Meaning("The receiver's class. NULL if the trace does not name it: on HotSpot, one last row stands for all such.")
    public @Nullable String typeName;

    @Meaning("Profiled calls on this type. A call's rows sum to its count. NULL where the trace gives only `share`.")
    public @Nullable Long receiverCount;

    @Meaning(
            "The type's part of the calls, from Graal, or of .NET's sample of up to 32. NULL where there is a `receiver_count`.")
    public @Nullable Double share;

    @Meaning("The row of `inlines` with the decision on this type's own method. NULL if there is none, or if unknown.")
    public @Nullable Integer armOrdinal;

    @Meaning("True where .NET's trace does not tell a virtual call from a cast, which it profiles alike.")
    public boolean mayBeCast;

    public ReceiverRow(long callerId, int callOffset, int place) {
        this.callerId = callerId;
        this.callOffset = callOffset;
        this.place = place;
    }
}
