package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.clr.Tier;
import dev.jitlake.ingest.dotnet.events.Compile;
import dev.jitlake.ingest.dotnet.events.EventScan;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Root;
import dev.jitlake.ingest.dotnet.metadata.Flow;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which compilations gathered a profile, and which methods had one. Under dynamic PGO the JIT instruments the first
 * compilation of a method with a loop by itself, and the runtime reports that as plain Tier0.
 */
final class DynamicPgo {
    private static final int FIRST_TO_INSTRUMENT_LOOPS = 8;

    private final IlSizes sizes;

    /** Null if nothing tells. */
    private final @Nullable Boolean isOn;

    DynamicPgo(EventScan scan, IlSizes sizes, Map<String, String> knobs) {
        this.sizes = sizes;
        this.isOn = isOn(scan, knobs);
    }

    private static @Nullable Boolean isOn(EventScan scan, Map<String, String> knobs) {
        if (scan.majorVersion != 0 && scan.majorVersion < FIRST_TO_INSTRUMENT_LOOPS) {
            return false;
        } else if (scan.isTieredPgo != null) {
            return scan.isTieredPgo;
        } else if (scan.jit.totals.hasInstrumented) {
            return true;
        } else if (scan.jit.totals.hasSkippedInstrumenting) {
            return false;
        }
        String knob = knobs.get("TieredPGO");
        return knob == null ? null : !knob.equals("0");
    }

    /** The tier of a compilation whose event says Tier0. */
    Tier firstTierOf(Root root) {
        Flow flow = root.name().hasOsr && !root.name().isGeneric ? Flow.LOOP : sizes.flowOf(root);
        if (Boolean.FALSE.equals(isOn) || (flow != null && flow != Flow.LOOP)) {
            return Tier.TIER0;
        }
        return isOn == null || flow == null ? Tier.EITHER_TIER0 : Tier.INSTRUMENTED_TIER0;
    }

    /** Whether a compilation is one that optimizes with its method's own profile. */
    boolean isAfterProfile(Compile compile) {
        return (compile.tier() == Tier.TIER1 || compile.tier() == Tier.OSR)
                && hasProfile(compile.root.name(), compile.startTicks);
    }

    /** Whether instrumented code of the method has run by some time. */
    boolean hasProfile(MethodName method, long ticks) {
        return method.instrumentedAt < ticks || (method.hasOsr && Boolean.TRUE.equals(isOn));
    }
}
