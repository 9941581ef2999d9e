package dev.jitlake.jobs.whatif;

import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Which predictions were held against reruns. {@code bench/check-what-if} repeats that, and docs/what-if.md has the errors. */
final class Validation {
    private static final int JDK = 17;

    /** No check that passed had more bodies missing, or more stack sizes unknown. */
    static final double MAX_UNKNOWN_SHARE = 0.02;

    /** From the flag's default to the ends of this range, every check was within the stated error. */
    private record Checked(Flag flag, String regime, int low, int high) {}

    private static final List<Checked> CHECKED = List.of(
            new Checked(Flag.C1_SIZE, "forced", 20, 70),
            new Checked(Flag.C1_LEVEL, "forced", 2, 9),
            new Checked(Flag.COLD_SIZE, "forced", 20, 70),
            new Checked(Flag.HOT_SIZE, "forced", 100, 650),
            new Checked(Flag.LEVEL, "forced", 3, 15));

    private Validation() {}

    /** Why a prediction does not count as validated, or empty if it does. */
    static Optional<String> doubt(Settings settings, Group group, Change change, Total total) {
        Flag flag = change.flag();
        String subject = flag.text + " in the regime " + Objects.toString(group.regime(), "unknown");
        Checked checked = CHECKED.stream()
                .filter(check -> check.flag == flag && check.regime.equals(group.regime()))
                .findFirst()
                .orElse(null);
        if (checked == null) {
            return Optional.of("reruns have not confirmed predictions for " + subject);
        } else if (settings.jdk() != JDK) {
            return Optional.of("predictions were checked on JDK " + JDK + " alone");
        } else if (settings.value(flag) != settings.defaultOf(flag)
                || change.value() < checked.low
                || change.value() > checked.high) {
            return Optional.of(subject + " was checked from " + settings.defaultOf(flag) + " to values between "
                    + checked.low + " and " + checked.high);
        } else if (total.bodiesMissingShare() > MAX_UNKNOWN_SHARE || total.stacksUnknownShare() > MAX_UNKNOWN_SHARE) {
            return Optional.of("too little is known of the callees that would be inlined");
        }
        return Optional.empty();
    }
}
