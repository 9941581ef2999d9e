package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.clr.Tier;
import dev.jitlake.ingest.dotnet.events.Compile;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.metadata.Flow;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Names the knob behind {@code too many il bytes}. RyuJIT has three limits, and takes the one that the profiles of the
 * root and of the method that holds the call allow. A block that throws has a fixed limit of a few bytes.
 */
final class IlLimits {
    static final String REASON = "too many il bytes";

    private static final String NONE = "none";

    /** It brought the limit for a profiled root and the trust in straight code. */
    private static final int VERSION_10 = 10;

    private enum Limit {
        PLAIN("JitExtDefaultPolicyMaxIL", 128),
        PROFILED_ROOT("JitExtDefaultPolicyMaxILRoot", 256),
        PROFILED_SITE("JitExtDefaultPolicyMaxILProf", 1024);

        final String knob;
        final int standard;

        Limit(String knob, int standard) {
            this.knob = knob;
            this.standard = standard;
        }
    }

    private final DynamicPgo pgo;
    private final IlSizes sizes;
    private final boolean isVersion10;
    private final boolean isOtherPolicy;
    private final Map<Limit, Long> bytes = new EnumMap<>(Limit.class);

    /** For each callee, the limit behind the refusal that the runtime remembers. */
    private final Map<MethodName, String> remembered = new HashMap<>();

    IlLimits(int majorVersion, Map<String, String> knobs, DynamicPgo pgo, IlSizes sizes) {
        this.pgo = pgo;
        this.sizes = sizes;
        this.isVersion10 = majorVersion >= VERSION_10;
        this.isOtherPolicy =
                number(knobs, "JitExtDefaultPolicy", 1) == 0 || number(knobs, "JitInlinePolicyModel", 0) != 0;
        for (Limit limit : Limit.values()) {
            bytes.put(limit, number(knobs, limit.knob, limit.standard));
        }
    }

    private static long number(Map<String, String> knobs, String name, int standard) {
        String text = knobs.getOrDefault(name, "");
        return text.matches("[0-9]{1,10}") ? Long.parseLong(text) : standard;
    }

    /** @param caller the method that holds the call; null if the event does not name it */
    String flagOf(Compile compile, @Nullable MethodName caller, MethodName callee, @Nullable Integer calleeBytes) {
        Tier tier = compile.tier();
        boolean hasProfile = pgo.isAfterProfile(compile);
        Limit limit = limitOf(compile, hasProfile, caller);
        // A profile whose counts do not add up is dropped, as is common in code that OSR is about to replace.
        if (!exceeds(calleeBytes, limit) && hasProfile && (tier == Tier.OSR || !isVersion10)) {
            limit = Limit.PLAIN;
        }
        String flag = isOtherPolicy || !exceeds(calleeBytes, limit) ? NONE : limit.knob;
        if (!hasProfile) {
            remembered.put(callee, flag);
        }
        return flag;
    }

    private Limit limitOf(Compile compile, boolean hasProfile, @Nullable MethodName caller) {
        MethodName root = compile.root.name();
        boolean isRootTrusted = hasProfile
                || (isVersion10
                        && sizes.flowOf(compile.root) == Flow.STRAIGHT
                        && !root.method.name().equals(".cctor"));
        if (!isRootTrusted) {
            return Limit.PLAIN;
        } else if (caller == null
                || caller.equals(root)
                || pgo.hasProfile(caller, compile.startTicks)
                || (isVersion10 && sizes.of(caller, null).flow() == Flow.STRAIGHT)) {
            return Limit.PROFILED_SITE;
        }
        Tier tier = compile.tier();
        return isVersion10 && tier != Tier.OSR && tier != Tier.INSTRUMENTED_TIER1 ? Limit.PROFILED_ROOT : Limit.PLAIN;
    }

    private boolean exceeds(@Nullable Integer calleeBytes, Limit limit) {
        return calleeBytes == null || calleeBytes > bytes.getOrDefault(limit, 0L);
    }

    /** For a refusal from the runtime's cache, which takes none from a compilation with a profile. */
    String cachedFlagOf(MethodName callee, @Nullable Integer calleeBytes) {
        return isOtherPolicy || !exceeds(calleeBytes, Limit.PLAIN)
                ? NONE
                : remembered.getOrDefault(callee, Limit.PLAIN.knob);
    }
}
