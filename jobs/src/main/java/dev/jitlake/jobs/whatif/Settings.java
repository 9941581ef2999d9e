package dev.jitlake.jobs.whatif;

import dev.jitlake.schemas.FlagDefaults;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A build of the VM and its configuration: what two runs must share to be added up, or to lend each other bodies.
 *
 * @param flags without a {@link Flag} that is at its default
 */
record Settings(String version, int jdk, Map<String, String> flags) {
    private static final Pattern FEATURE = Pattern.compile("(?:1\\.)?([0-9]{1,3})\\b");
    private static final Pattern NUMBER = Pattern.compile("[0-9]+(\\.[0-9]+)?");
    private static final Pattern CONDITION = Pattern.compile(
            "Inlin|Trivial|Compilation|Tiered|Threshold|Interpreter|Escape|Allocations|JVMCICompiler|SwitchProfiling");
    private static final int ASSUMED_JDK = 17;

    /** Until this JDK, C1 read C2's flags and had no limit on a callee's stack. */
    static final int C1_FLAGS_SINCE = 14;

    static Settings of(String version, Map<String, String> flags) {
        Matcher feature = FEATURE.matcher(version);
        int jdk = feature.lookingAt() ? Integer.parseInt(feature.group(1)) : ASSUMED_JDK;
        Settings settings = new Settings(version, jdk, Map.copyOf(flags));
        for (Flag flag : Flag.values()) {
            if (flags.containsKey(flag.text)) {
                settings = settings.with(flag, settings.value(flag));
            }
        }
        return settings;
    }

    Settings with(Flag flag, int value) {
        Map<String, String> changed = new HashMap<>(flags);
        changed.put(flag.text, Integer.toString(value));
        changed.remove(flag.text, Integer.toString(defaultOf(flag)));
        return new Settings(version, jdk, Map.copyOf(changed));
    }

    /** The flags for inlining and tiers that are set, as in {@code BackgroundCompilation=false}. A range holds under one such text. */
    String conditions() {
        return flags.keySet().stream()
                .filter(CONDITION.asPredicate())
                .sorted()
                .map(name -> name + "=" + flags.get(name))
                .collect(Collectors.joining(" "));
    }

    int value(Flag flag) {
        return integer(flag.text);
    }

    int defaultOf(Flag flag) {
        return Integer.parseInt(usual(flag.text));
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

    int integer(String name) {
        return (int) number(name);
    }

    double number(String name) {
        String text = flags.getOrDefault(name, "");
        return Double.parseDouble(NUMBER.matcher(text).matches() ? text : usual(name));
    }

    /** For a switch that is on unless it is set. */
    boolean isOn(String name) {
        return !"false".equals(flags.get(name));
    }

    /** Where this JDK's default is not known, that of the assumed one stands in. */
    private String usual(String name) {
        String own = FlagDefaults.of(name, jdk(), flags);
        return own != null ? own : Objects.requireNonNull(FlagDefaults.of(name, ASSUMED_JDK, flags), name);
    }
}
