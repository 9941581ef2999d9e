package dev.jitlake.lab.tune.program;

import dev.jitlake.schemas.FlagDefaults;
import dev.jitlake.schemas.Knobs;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A flag that the search may turn.
 *
 * @param compiler the one that reads it
 * @param usual its default, for when no recording tells its value
 */
public record Dial(String flag, String compiler, Kind kind, long usual) {
    /** What a flag limits. */
    public enum Kind {
        /** The bytecode or IL of a callee. */
        SIZE,
        DEPTH,
        /** The machine code that a callee already has. */
        CODE,
        /** Something that the lake does not hold. */
        OTHER,
        /** Nothing: it is 0 or 1. */
        SWITCH
    }

    /** Every JDK from this one on has these flags, with the same defaults. */
    private static final int OLDEST_JDK = 17;

    static final List<Dial> HOTSPOT = List.of(
            hotspot("FreqInlineSize", "c2", Kind.SIZE),
            hotspot("InlineSmallCode", "c2", Kind.CODE),
            hotspot("MaxInlineLevel", "c2", Kind.DEPTH),
            hotspot("C1MaxInlineSize", "c1", Kind.SIZE),
            hotspot("MaxInlineSize", "c2", Kind.SIZE),
            hotspot("C1MaxInlineLevel", "c1", Kind.DEPTH),
            hotspot("MaxRecursiveInlineLevel", "c2", Kind.OTHER),
            hotspot("C1InlineStackLimit", "c1", Kind.OTHER));

    static final List<Dial> DOTNET = List.of(
            dotnet("JitExtDefaultPolicyMaxIL", Kind.SIZE),
            dotnet("JitExtDefaultPolicyMaxILProf", Kind.SIZE),
            dotnet("JitExtDefaultPolicyMaxILRoot", Kind.SIZE),
            dotnet("JitInlineBudget", Kind.OTHER),
            dotnet("JitExtDefaultPolicyMaxBB", Kind.OTHER),
            dotnet("JitExtDefaultPolicy", Kind.SWITCH),
            dotnet("JitInlinePolicyModel", Kind.SWITCH),
            dotnet("JitAggressiveInlining", Kind.SWITCH),
            dotnet("JitNoInline", Kind.SWITCH));

    private static Dial dotnet(String knob, Kind kind) {
        return new Dial(knob, "ryujit", kind, Long.parseLong(Knobs.defaultOf(knob)));
    }

    private static Dial hotspot(String flag, String compiler, Kind kind) {
        String usual = Objects.requireNonNull(FlagDefaults.of(flag, OLDEST_JDK, Map.of()));
        return new Dial(flag, compiler, kind, Long.parseLong(usual));
    }
}
