package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.VirtualCall;
import dev.jitlake.ingest.jvm.VirtualCall.Receiver;
import dev.jitlake.schemas.Morphism;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the receivers that C2 prints after the verdicts of a guarded call, the second arm's first. It prints none for a
 * call that stays virtual, nor those that it does not test for.
 *
 * <pre>{@code
 * @ 1   Square::area (10 bytes)   inline (hot)
 * @ 1   Circle::area (10 bytes)   inline (hot)
 *  \-> TypeProfile (30/100 counts) = Circle
 *  \-> TypeProfile (70/100 counts) = Square
 * }</pre>
 */
final class TypeProfiles {
    static final String MARK = "\\-> TypeProfile";
    static final Pattern TEXT = Pattern.compile("\\\\-> TypeProfile \\((-?\\d{1,10})/(\\d{1,10}) counts\\) = (\\S+)");

    /** TypeProfileMajorReceiverPercent. */
    private static final double MAJOR_SHARE = 0.9;

    record Printed(Receiver receiver, long siteCount) {}

    private TypeProfiles() {}

    /** Gives a decision the receivers that a line names. */
    static void add(String line, Decision latest) {
        for (Matcher text = TEXT.matcher(line); text.find() && latest.profile.size() <= 2; ) {
            Receiver receiver = Receiver.counted(JvmType.of(text.group(3)), Long.parseLong(text.group(1)));
            latest.profile = new ArrayList<>(latest.profile);
            latest.profile.add(0, new Printed(receiver, Long.parseLong(text.group(2))));
        }
    }

    /** Makes arms of the sites whose decisions the receivers follow. */
    static void attach(List<Decision> decisions, Map<Decision, CallSite> sites) {
        for (int i = 0; i < decisions.size(); i++) {
            Decision last = decisions.get(i);
            // An arm that is an intrinsic is printed after the receivers, which then follow some other call.
            if (last.profile.isEmpty() || (i + 1 < decisions.size() && mayBeLateArm(decisions.get(i + 1), last))) {
                continue;
            }
            Printed first = last.profile.get(0);
            Decision before = i == 0 ? null : decisions.get(i - 1);
            boolean isSecondDropped = !last.hasBody() && first.receiver.count() < first.siteCount;
            boolean hasTwoArms = before != null
                    && before.depth == last.depth
                    && before.offset == last.offset
                    && before.profile.isEmpty()
                    && (last.profile.size() == 2 || isSecondDropped);
            if (last.profile.size() <= (hasTwoArms ? 2 : 1)) {
                VirtualCall call = callOf(last.profile, hasTwoArms);
                call.guardBy(first.receiver.type());
                for (Decision arm : decisions.subList(hasTwoArms ? i - 1 : i, i + 1)) {
                    CallSite site = Objects.requireNonNull(sites.get(arm));
                    site.virtualCall = call;
                    site.arm = call.nextArm();
                }
            }
        }
    }

    private static boolean mayBeLateArm(Decision next, Decision last) {
        return next.depth == last.depth && next.wording.isIntrinsic();
    }

    private static VirtualCall callOf(List<Printed> profile, boolean hasTwoArms) {
        long count = profile.get(0).siteCount;
        long first = profile.get(0).receiver.count();
        List<Receiver> receivers = profile.stream().map(Printed::receiver).toList();
        if (hasTwoArms) {
            return new VirtualCall(receivers, count, Morphism.BIMORPHIC);
        }
        // Below that share C2 has speculated on a type from elsewhere, and prints it with the commonest type's count.
        return new VirtualCall(
                first >= MAJOR_SHARE * count ? receivers : List.of(),
                count,
                first == count ? Morphism.MONOMORPHIC : null);
    }
}
