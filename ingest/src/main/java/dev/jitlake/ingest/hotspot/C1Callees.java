package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.hotspot.jfr.RecordedCompile;
import dev.jitlake.ingest.hotspot.jfr.Recording;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.flags.VmSettings;
import dev.jitlake.schemas.FlagDefaults;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Corrects the callees of C1's refusals and intrinsics. The log names the declared target of a call, but the verdict is
 * about the resolved one. A recording has that; without one, a size that must be another method's is withheld.
 */
final class C1Callees {
    private static final int NESTED_SIZE_PERCENT = 90;

    private final int maxSize;
    private final int trivialSize;

    C1Callees(Map<String, String> flags, int jdk) {
        String prefix = jdk < 14 ? "" : "C1";
        maxSize = limit(prefix + "MaxInlineSize", flags, jdk);
        trivialSize = limit(prefix + "MaxTrivialSize", flags, jdk);
    }

    /** The table begins with JDK 8, whose sizes the older ones share. */
    private static int limit(String flag, Map<String, String> flags, int jdk) {
        String standard = Objects.requireNonNull(FlagDefaults.of(flag, Math.max(jdk, 8), flags));
        return VmSettings.integer(flags, flag, Integer.parseInt(standard));
    }

    /** @param recorded the same compile in a recording */
    void correct(InlineTree tree, @Nullable RecordedCompile recorded, Recording recording, RunMethods methods) {
        boolean aligned = recorded != null && recorded.alignsWith(tree, recording);
        for (int i = 0; i < tree.sites.size(); i++) {
            CallSite site = tree.sites.get(i);
            if (site.hasBody || site.callee == null) {
                continue;
            }
            JvmMethod real = recorded != null && aligned ? recording.method(recorded.callee(i)) : null;
            if (real != null && real.idWithoutAddress() != site.callee.name.idWithoutAddress()) {
                site.callee = methods.ofRecorded(real);
                site.bytes = site.callee.bytes();
            } else if (site.callee.name.isLinker() || (real == null && contradictsReason(site))) {
                site.bytes = CallSite.UNKNOWN;
            }
            String reason = site.verdict.reason();
            site.callee.stackUntested |= "callee is too large".equals(reason) || "inlining too deep".equals(reason);
        }
    }

    private boolean contradictsReason(CallSite site) {
        String reason = site.verdict.reason();
        if ("callee is too large".equals(reason)) {
            int limit = maxSize;
            for (CallSite above = site.parent; above != null && above.parent != null; above = above.parent) {
                limit = (int) ((long) limit * NESTED_SIZE_PERCENT / 100);
            }
            return site.bytes <= Math.max(limit, trivialSize);
        } else if ("native method".equals(reason)) {
            return site.bytes != 0;
        }
        // Only a method with bytecode gets as far as the tests of size and stack.
        return site.bytes == 0 && "callee uses too much stack".equals(reason);
    }
}
