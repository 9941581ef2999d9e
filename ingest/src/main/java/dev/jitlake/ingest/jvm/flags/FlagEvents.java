package dev.jitlake.ingest.jvm.flags;

import dev.jitlake.schemas.HotSpotFlags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The values that a recording gives for the VM's flags, and where each came from. */
public final class FlagEvents {
    private record Flag(String value, String origin) {
        boolean wasSet() {
            return !origin.equals("Default") && !origin.equals("Ergonomic") && !origin.equals("Internal");
        }
    }

    private final Map<String, Flag> scalars = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();

    /** Takes a switch or a number. */
    public void add(String name, String value, @Nullable String origin) {
        scalars.put(name, new Flag(value, Objects.requireNonNullElse(origin, "Default")));
    }

    /** Takes a text. It only ever confirms a word of the command line, and is not stored. */
    public void addText(String name, @Nullable String value) {
        texts.put(name, Objects.requireNonNullElse(value, ""));
    }

    /** The flags whose values are stored whoever chose them. */
    public Map<String, String> listed() {
        Map<String, String> listed = new TreeMap<>();
        scalars.forEach((name, flag) -> {
            if (HotSpotFlags.isListed(name)) {
                listed.put(name, flag.value);
            }
        });
        return listed;
    }

    public @Nullable String valueOf(String name) {
        Flag flag = scalars.get(name);
        return flag == null ? null : flag.value;
    }

    /** The flags that were set, as options, for a recording that lacks the command line. */
    public CommandLine asCommandLine() {
        return CommandLine.of(scalars.entrySet().stream()
                .filter(flag -> flag.getValue().wasSet()
                        // -Xint and -Xcomp leave the origin of these as it is.
                        || (flag.getKey().matches("UseCompiler|UseInterpreter")
                                && flag.getValue().value.equals("false")))
                .map(flag -> "-XX:" + flag.getKey() + "=" + flag.getValue().value)
                .toList());
    }

    /** Whether the recording shows that the VM was not given this value. */
    boolean refute(String name, String given) {
        String text = texts.get(name);
        if (text != null) {
            return !List.of(text.split("\n", -1)).contains(given);
        }
        String value = HotSpotFlags.canonical(name, given);
        Flag flag = scalars.get(name);
        if (flag == null) {
            return !scalars.isEmpty() && value != null && value.matches("true|false|[-.0-9]+");
        }
        String actual = HotSpotFlags.canonical(name, flag.value);
        if (Objects.equals(value, actual)) {
            return !flag.wasSet() && HotSpotFlags.isErgonomic(name) && !name.endsWith("Size");
        }
        // The VM rounds sizes and scales thresholds, and then calls them its own choice.
        return !flag.origin.equals("Ergonomic") || (HotSpotFlags.isErgonomic(name) && !isNear(value, actual));
    }

    private static boolean isNear(@Nullable String value, @Nullable String actual) {
        return value != null
                && actual != null
                && (value + actual).matches("[0-9]+")
                && Math.abs(Double.parseDouble(value) / Double.parseDouble(actual) - 1) < 0.05;
    }
}
