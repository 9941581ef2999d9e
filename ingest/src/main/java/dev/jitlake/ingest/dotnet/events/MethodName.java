package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import dev.jitlake.ingest.dotnet.clr.Tier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type, name and signature as events spell them. Several methods can share one. */
public final class MethodName {
    /** The index for a callee that the runtime does not name. */
    public static final int NONE = -1;

    public final int index;
    public final ClrMethod method;
    public final String signature;
    public final String definedType;
    public final long id;

    /** Events leave out a generic method's own type arguments, so its instantiations look alike. */
    public final boolean isGeneric;

    public final boolean isDynamic;

    /** The methods of this name that were compiled, or inlined into a compilation with a tree. */
    public final List<Definition> definitions = new ArrayList<>(1);

    /** Where the rundown says that it is, for a method that ran as precompiled code. */
    public final List<Definition> listed = new ArrayList<>(0);

    /** How many instantiations, or dynamic methods, of this name were compiled. */
    public int instances;

    /** When the runtime first reported instrumented code for it. */
    public long instrumentedAt = Long.MAX_VALUE;

    public boolean hasOsr;

    private boolean hasTier0;
    private @Nullable String permanentRefusal;
    private long refusedAt;
    private boolean refusalsDiffer;

    MethodName(int index, String type, String name, String signature) {
        this.index = index;
        this.method = new ClrMethod(type, name, signature);
        this.signature = signature;
        this.definedType = method.definedType();
        this.id = method.id();
        this.isDynamic = method.isDynamic();
        this.isGeneric = signature.startsWith("generic ") || signature.startsWith("instance generic ");
    }

    public boolean hasInstances() {
        return isGeneric || isDynamic;
    }

    public boolean isInstantiation() {
        return isGeneric || method.type().endsWith("]");
    }

    /** Notes the end of a compilation. Returns whether it took the method straight from Tier0 to Tier1. */
    boolean compiledAt(@Nullable Tier tier, long ticks) {
        hasOsr |= tier == Tier.OSR;
        hasTier0 |= tier == Tier.TIER0;
        if (tier == Tier.INSTRUMENTED_TIER0 || tier == Tier.INSTRUMENTED_TIER1) {
            instrumentedAt = Math.min(instrumentedAt, ticks);
        }
        return tier == Tier.TIER1 && hasTier0 && instrumentedAt == Long.MAX_VALUE;
    }

    /**
     * Notes a refusal that is reported as permanent. The runtime does not remember all of those, so of two reasons the
     * later is the one in its cache. File order is not time order across threads.
     */
    void refusedForGood(String reason, long ticks) {
        refusalsDiffer |= permanentRefusal != null && !permanentRefusal.equals(reason);
        if (permanentRefusal == null || (permanentRefusal.equals(reason) ? ticks < refusedAt : ticks > refusedAt)) {
            permanentRefusal = reason;
            refusedAt = ticks;
        }
    }

    /** The refusal that the runtime had remembered by some time. */
    public @Nullable String refusalBy(long ticks) {
        boolean mayBeAnothers = refusalsDiffer && (isGeneric || definitions.size() > 1);
        return refusedAt > ticks || mayBeAnothers ? null : permanentRefusal;
    }

    /** The number of parameters in the signature. */
    public int parameters() {
        int commas = 0;
        int depth = 0;
        for (int i = signature.indexOf("  (") + 3; i < signature.length(); i++) {
            switch (signature.charAt(i)) {
                case '<', '[', '(' -> depth++;
                case '>', ']', ')' -> depth--;
                case ',' -> commas += depth == 0 ? 1 : 0;
                default -> {}
            }
        }
        return signature.endsWith("  ()") ? 0 : commas + 1;
    }
}
