package dev.jitlake.lab.tune.program;

import dev.jitlake.schemas.FlagDefaults;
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
            new Dial("JitExtDefaultPolicyMaxIL", "ryujit", Kind.SIZE, 128),
            new Dial("JitExtDefaultPolicyMaxILProf", "ryujit", Kind.SIZE, 1024),
            new Dial("JitExtDefaultPolicyMaxILRoot", "ryujit", Kind.SIZE, 256),
            new Dial("JitInlineBudget", "ryujit", Kind.OTHER, 22),
            new Dial("JitExtDefaultPolicyMaxBB", "ryujit", Kind.OTHER, 7),
            new Dial("JitExtDefaultPolicy", "ryujit", Kind.SWITCH, 1),
            new Dial("JitInlinePolicyModel", "ryujit", Kind.SWITCH, 0),
            new Dial("JitAggressiveInlining", "ryujit", Kind.SWITCH, 0),
            new Dial("JitNoInline", "ryujit", Kind.SWITCH, 0));

    private static Dial hotspot(String flag, String compiler, Kind kind) {
        String usual = Objects.requireNonNull(FlagDefaults.of(flag, OLDEST_JDK, Map.of()));
        return new Dial(flag, compiler, kind, Long.parseLong(usual));
    }
}
