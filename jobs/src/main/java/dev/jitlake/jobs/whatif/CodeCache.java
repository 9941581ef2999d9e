package dev.jitlake.jobs.whatif;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The code that a run has installed so far. C2 spares callees whose code is large, so one change leads to another.
 *
 * <p>C2 counts a callee's instructions less some that the log does not tell apart. So their size is estimated from
 * {@code code_bytes}, and then held to the verdicts: code of 2,840 bytes that was inlined under InlineSmallCode=2500 had at
 * most 2,500.
 */
final class CodeCache {
    /** From this JDK, C2 does not count the barriers of G1. */
    private static final int BARRIERS_SKIPPED_SINCE = 24;

    private static final double SHARE = 0.975;
    private static final double SHARE_WITHOUT_BARRIERS = 0.85;
    private static final int OVERHEAD = 58;

    private record Bounds(double least, double most) {}

    /** Both sizes are 0 unless the code is C2's. */
    private record Code(long compileId, double recordedBytes, double bytes) {}

    private final double share;
    private final Map<Long, Bounds> bounds;
    private final Map<Long, Code> byId = new HashMap<>();
    private final Map<Method, Code> latest = new HashMap<>();

    CodeCache(Settings settings) {
        this(settings.jdk() >= BARRIERS_SKIPPED_SINCE ? SHARE_WITHOUT_BARRIERS : SHARE, new HashMap<>());
    }

    private CodeCache(double share, Map<Long, Bounds> bounds) {
        this.share = share;
        this.bounds = bounds;
    }

    /** An empty cache for the same run, which keeps what the verdicts have shown. */
    CodeCache emptied() {
        return new CodeCache(share, bounds);
    }

    /** @param codeBytes as recorded or as predicted */
    void install(Compilation compilation, double codeBytes) {
        if (!compilation.isOsr()) {
            double recorded = compilation.observed().codeBytes();
            boolean counts = compilation.compiler().equals("c2") && recorded > 0;
            Code code = new Code(compilation.id(), counts ? recorded : 0, counts ? codeBytes : 0);
            byId.put(compilation.id(), code);
            latest.put(compilation.root().callee, code);
        }
    }

    /** Notes what a verdict says of the instructions that the callee had. */
    void bound(Site site, double least, double most) {
        if (site.calleeCodeId != Method.UNKNOWN) {
            bounds.merge(
                    (long) site.calleeCodeId,
                    new Bounds(least, most),
                    (a, b) -> new Bounds(Math.max(a.least, b.least), Math.min(a.most, b.most)));
        }
    }

    /** Whether either compiler has compiled the callee. */
    boolean has(Site site, Frame caller) {
        return isLogged(site, caller) ? site.calleeCodeId != Method.UNKNOWN : latest.containsKey(site.callee);
    }

    /** The size that C2 holds against InlineSmallCode. 0 unless the callee's code is C2's. */
    double instructions(Site site, Frame caller) {
        Code code = of(site, caller);
        if (code == null || code.recordedBytes == 0) {
            return 0;
        }
        double recorded = code.recordedBytes * share - OVERHEAD;
        Bounds known = bounds.get(code.compileId);
        if (known != null) {
            recorded = Math.max(known.least, Math.min(recorded, known.most));
        }
        return recorded + (code.bytes - code.recordedBytes) * share;
    }

    private @Nullable Code of(Site site, Frame caller) {
        return isLogged(site, caller) ? byId.get((long) site.calleeCodeId) : latest.get(site.callee);
    }

    /** Whether the site says which code its callee has. A borrowed one says that of another time. */
    private static boolean isLogged(Site site, Frame caller) {
        return !caller.isBorrowed && site.calleeCount != Method.UNKNOWN;
    }
}
