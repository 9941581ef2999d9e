package dev.jitlake.ingest.hotspot.life;

import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.schemas.Fate;
import org.jspecify.annotations.Nullable;

/** The code of one compile. Times count from the start of the process. */
public final class Code {
    /** Where code is entered, if not at the method's start: the offset of an OSR loop, or this if that is unknown. */
    public static final int SOME_LOOP = -2;

    public static final int METHOD_START = -1;

    public final int compileId;
    public final @Nullable String compiler;
    public final int tier;
    final Object method;
    final int entry;
    final @Nullable Long installedNs;

    /** Whether its trace would show its end. */
    boolean isWatched;

    /** Null while it is in use. */
    @Nullable
    Fate fate;

    boolean isInferred;

    @Nullable
    String reason;

    @Nullable
    Long notEntrantNs;

    /** By when it was out of use, even if {@link #notEntrantNs} is unknown. */
    long goneNs = Long.MAX_VALUE;

    /** Neither its own traps, newer code nor a failed dependency accounts for its end. */
    boolean isUnexplained;

    /** It ended together with all other code. */
    boolean isFlushed;

    /** The VM's latest request for a compile when it ended, which shows what the VM was busy with. */
    int requestAtEnd;

    /** The latest trap in it that may have thrown it away. */
    CodeLife.@Nullable Trap trap;

    /** The method is anything that is equal for the compiles of one method. */
    public Code(
            int compileId, Object method, int entry, @Nullable String compiler, int tier, @Nullable Long installedNs) {
        this.compileId = compileId;
        this.method = method;
        this.entry = entry;
        this.compiler = compiler;
        this.tier = tier;
        this.installedNs = installedNs;
    }

    /** A method has one code for its start, and one for each loop. */
    boolean sharesEntryWith(Code other) {
        return compileId != other.compileId
                && entry == other.entry
                && entry != SOME_LOOP
                && method.equals(other.method);
    }

    /** Only code that profiles is on its way to another tier, which is 1 if C2 will not have the method. */
    boolean leadsTo(Code next) {
        return tier > 1 && tier < Compilers.TOP_TIER && (next.tier > tier || next.tier == 1);
    }

    void end(Fate fate, @Nullable Long atNs) {
        this.fate = fate;
        this.isInferred = true;
        this.notEntrantNs = atNs;
        this.goneNs = atNs == null ? goneNs : atNs;
    }
}
