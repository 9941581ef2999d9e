package dev.jitlake.ingest.jvm;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Morphism;
import dev.jitlake.schemas.ReceiverRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that the class hierarchy does not bind, with the receivers in its profile. A compiler may split it into arms,
 * each a decision behind a test for one type, and a fallback for the other types:
 *
 * <pre>
 * Shape.area, 1000 calls: Square 950, Circle 30, others 20      megamorphic
 *   Square.area   arm 0, 950 calls
 *   the fallback  50 calls; a decision only if the compiler binds it later
 * </pre>
 */
public final class VirtualCall {
    /** Values of {@link CallSite#arm}. */
    public static final int NO_ARM = -1;

    public static final int FALLBACK = -2;

    /** Graal's shares are quotients of doubles. */
    private static final double ROUNDING = 1e-12;

    /** A trace gives either the count, or else the share. */
    public record Receiver(JvmType type, long count, double share) {
        public static Receiver counted(JvmType type, long count) {
            return new Receiver(type, count, Double.NaN);
        }
    }

    private final List<Receiver> receivers;
    private final long count;
    private final @Nullable Morphism morphism;
    private boolean isGuarded;
    private int arms;

    /** The receiver that the first arm tests for. A second arm is always for the second receiver. */
    private int firstTested = CallSite.UNKNOWN;

    /** @param receivers the commonest first */
    public VirtualCall(List<Receiver> receivers, long count, @Nullable Morphism morphism) {
        this.receivers = receivers;
        this.count = count;
        this.morphism = morphism;
    }

    /**
     * From the two commonest receivers, which are all that C2 reads. It takes a lone receiver for the only one, and two
     * for the only ones if no call went uncounted by them. A count that has reached its ceiling proves nothing.
     */
    public static VirtualCall ofC2(List<Receiver> receivers, long count) {
        Morphism morphism = receivers.isEmpty() || count <= 0 || count >= Integer.MAX_VALUE
                ? null
                : morphismOf(receivers.size(), count > countOf(receivers));
        return new VirtualCall(receivers, count, morphism);
    }

    public static VirtualCall ofShares(List<Receiver> receivers) {
        return new VirtualCall(
                receivers,
                CallSite.UNKNOWN,
                receivers.isEmpty() ? null : morphismOf(receivers.size(), unnamedShare(receivers) > 0));
    }

    private static @Nullable Morphism morphismOf(int named, boolean hasOthers) {
        if (named == 1) {
            return hasOthers ? null : Morphism.MONOMORPHIC;
        }
        return named == 2 && !hasOthers ? Morphism.BIMORPHIC : Morphism.MEGAMORPHIC;
    }

    private static long countOf(List<Receiver> receivers) {
        long sum = 0;
        for (int i = 0; i < receivers.size(); i++) {
            sum += receivers.get(i).count;
        }
        return sum;
    }

    private static double unnamedShare(List<Receiver> receivers) {
        double rest = 1 - receivers.stream().mapToDouble(Receiver::share).sum();
        return rest > ROUNDING ? rest : 0;
    }

    /** The arm of the next target that C2 considers. Only a bimorphic call gets a second. */
    public int nextArm() {
        arms = Math.min(arms + 1, morphism == Morphism.BIMORPHIC ? 2 : 1);
        return arms - 1;
    }

    /**
     * Takes the first test of the receiver's exact type. Without one, the target came from the class hierarchy and has
     * all the calls.
     *
     * @param type null if unknown. C2 may speculate on a type from another profile, which this one need not have.
     */
    public void guardBy(@Nullable JvmType type) {
        for (int i = receivers.size() - 1; i >= 0 && !isGuarded; i--) {
            firstTested = receivers.get(i).type.equals(type) ? i : firstTested;
        }
        isGuarded = true;
    }

    public boolean isGuarded() {
        return isGuarded;
    }

    boolean guards(CallSite site) {
        return isGuarded && site.arm >= 0;
    }

    /** The part of the site's count that belongs to one of its decisions. */
    long countAt(CallSite site) {
        if (!isGuarded || site.arm == NO_ARM || site.callCount < 0) {
            return site.callCount;
        } else if (firstTested == CallSite.UNKNOWN) {
            return CallSite.UNKNOWN;
        } else if (site.arm == FALLBACK) {
            return count - receivers.get(firstTested).count - (arms == 2 ? receivers.get(1).count : 0);
        }
        return receivers.get(receiverOf(site)).count;
    }

    private int receiverOf(CallSite arm) {
        return arm.arm == 0 ? firstTested : arm.arm;
    }

    /** @param decisions those at this call, which have their ordinals */
    void emit(int compileId, List<CallSite> decisions, RowSink sink) {
        CallSite first = decisions.get(0);
        if (receivers.isEmpty() || first.caller == null || first.offset == CallSite.UNKNOWN) {
            return;
        }
        boolean isCounted = !Double.isFinite(receivers.get(0).share);
        long unnamed = isCounted ? count - countOf(receivers) : 0;
        double unnamedShare = isCounted ? 0 : unnamedShare(receivers);
        List<ReceiverRow> rows = new ArrayList<>(3);
        for (int i = 0; i < receivers.size() + (unnamed > 0 || unnamedShare > 0 ? 1 : 0); i++) {
            ReceiverRow row = new ReceiverRow(first.caller.useAt(first.offset), first.offset, i + 1);
            row.compileId = compileId;
            row.ordinal = first.ordinal;
            row.morphism = morphism;
            row.typeName = i < receivers.size() ? receivers.get(i).type.sourceName() : null;
            if (isCounted) {
                row.receiverCount = i < receivers.size() ? receivers.get(i).count : unnamed;
            } else {
                row.share = i < receivers.size() ? receivers.get(i).share : unnamedShare;
            }
            rows.add(row);
        }
        for (CallSite decision : decisions) {
            // A text does not name the receiver of an arm that C2 gave up.
            if (guards(decision) && firstTested != CallSite.UNKNOWN && receiverOf(decision) < receivers.size()) {
                rows.get(receiverOf(decision)).armOrdinal = decision.ordinal;
            }
        }
        rows.forEach(sink::add);
    }
}
