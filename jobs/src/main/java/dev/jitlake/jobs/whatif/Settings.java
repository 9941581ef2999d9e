package dev.jitlake.jobs.whatif;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A build of the VM and its flags: what two runs must share to lend each other bodies.
 *
 * @param flags without a {@link Flag} that is at its default, since a log names a flag only if it was set
 */
record Settings(String version, Map<String, String> flags) {
    private static final Pattern FEATURE = Pattern.compile("(?:1\\.)?([0-9]{1,3})\\b");
    private static final Pattern NUMBER = Pattern.compile("[0-9]+(\\.[0-9]+)?");
    private static final int ASSUMED_JDK = 17;

    /** Until this JDK, C1 read C2's flags and had no limit on a callee's stack. */
    static final int C1_FLAGS_SINCE = 14;

    static Settings of(String version, Map<String, String> flags) {
        Settings settings = new Settings(version, flags);
        for (Flag flag : Flag.values()) {
            settings = settings.with(flag, settings.value(flag));
        }
        return settings;
    }

    int jdk() {
        Matcher feature = FEATURE.matcher(version);
        return feature.lookingAt() ? Integer.parseInt(feature.group(1)) : ASSUMED_JDK;
    }

    Settings with(Flag flag, int value) {
        Map<String, String> changed = new HashMap<>(flags);
        changed.put(flag.text, Integer.toString(value));
        changed.remove(flag.text, Integer.toString(defaultOf(flag)));
        return new Settings(version, Map.copyOf(changed));
    }

    int value(Flag flag) {
        return integer(flag.text, defaultOf(flag));
    }

    int defaultOf(Flag flag) {
        return switch (flag) {
            case C1_SIZE, COLD_SIZE -> 35;
            case C1_LEVEL -> 9;
            case HOT_SIZE -> 325;
            case LEVEL -> jdk() < 11 ? 9 : 15;
        };
    }

    /** Whether a compiler's decisions depend on the flag in this build. */
    boolean governs(Flag flag, String compiler) {
        return compiler.equals("c1")
                ? flag == ofC1(Flag.C1_SIZE) || flag == ofC1(Flag.C1_LEVEL)
                : flag != Flag.C1_SIZE && flag != Flag.C1_LEVEL;
    }

    /** The flag that C1 reads in this build for one of its two. */
    Flag ofC1(Flag flag) {
        return jdk() >= C1_FLAGS_SINCE ? flag : flag == Flag.C1_SIZE ? Flag.COLD_SIZE : Flag.LEVEL;
    }

    int integer(String name, int otherwise) {
        return (int) number(name, otherwise);
    }

    double number(String name, double otherwise) {
        String text = flags.getOrDefault(name, "");
        return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : otherwise;
    }

    boolean isOn(String name, boolean otherwise) {
        return flags.containsKey(name) ? flags.get(name).equals("true") : otherwise;
    }
}
