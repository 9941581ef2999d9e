package dev.jitlake.schemas;

import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A run's configuration: its runtime's feature release, and what was set that steers its JIT. Equal settings give
 * equal maps, however they were spelled. What the machine chose, and what is at its default, is left out.
 */
public final class Configuration {
    /** The key of the feature release, such as 17. It is absent if the files do not say. */
    public static final String RELEASE = "release";

    private static final Pattern JDK = Pattern.compile("(?:1\\.)?([1-9][0-9]{0,2})\\b");

    /** JDK 8's VM has a version of its own: 25.472-b08. */
    private static final Pattern VM_OF_8 = Pattern.compile("25\\.[0-9]+-b[0-9]+");

    /** Up to .NET Core 3.1 the second number counted too. */
    private static final Pattern DOTNET = Pattern.compile("(?:\\.NET )?(?:Core )?([1-3]\\.[0-9]|[0-9]+)\\b");

    private static final Pattern OPENJ9 = Pattern.compile("(?i)openj9-([0-9]+\\.[0-9]+)");

    private static final int MAX_VALUE_CHARS = 120;

    private Configuration() {}

    /**
     * The configuration of a row of {@code runs}. A label that names a flag or knob counts where the files cannot tell:
     * on .NET, in HotSpot's console text, and in results that were stored without their flags.
     *
     * @param stored the column {@code jit_settings}; if it is NULL, the best that the other columns give is derived
     */
    public static SortedMap<String, String> of(
            @Nullable String runtime,
            @Nullable String runtimeVersion,
            Map<String, String> flags,
            Map<String, String> labels,
            @Nullable Map<String, String> stored) {
        Map<String, String> known = stored;
        if (known == null) {
            boolean isHotSpot = "hotspot".equals(runtime);
            known = ofSettings(
                    runtime,
                    runtimeVersion,
                    isHotSpot ? HotSpotFlags.setAmong(flags, number(release(runtime, runtimeVersion))) : flags);
        }
        boolean filesTell = "openj9".equals(runtime)
                || ("hotspot".equals(runtime) && (stored == null ? !flags.isEmpty() : stored.containsKey(RELEASE)));
        SortedMap<String, String> configuration =
                filesTell ? new TreeMap<>() : ofSettings(runtime, runtimeVersion, labels);
        configuration.putAll(known);
        return configuration;
    }

    /** The configuration of a runtime that was given these flags or knobs, and no others. */
    public static SortedMap<String, String> ofSettings(
            @Nullable String runtime, @Nullable String runtimeVersion, Map<String, String> settings) {
        String release = release(runtime, runtimeVersion);
        SortedMap<String, String> configuration = switch (Objects.requireNonNullElse(runtime, "")) {
            case "hotspot" -> HotSpotFlags.steering(settings, number(release));
            case "openj9" -> OpenJ9Options.steering(settings);
            default -> Knobs.steering(settings, number(release));
        };
        configuration.replaceAll((name, value) -> value.length() > MAX_VALUE_CHARS ? "#" + Ids.run(value) : value);
        if (release != null) {
            configuration.put(RELEASE, release);
        }
        return configuration;
    }

    /** The configuration of results whose cases had these. Where they differ, it lists all values: {@code 70|default}. */
    public static SortedMap<String, String> ofCases(Collection<? extends Map<String, String>> cases) {
        TreeMap<String, String> all = new TreeMap<>();
        cases.forEach(all::putAll);
        all.replaceAll((name, any) -> {
            SortedSet<String> values = new TreeSet<>();
            cases.forEach(one -> values.add(one.getOrDefault(name, name.equals(RELEASE) ? "unknown" : "default")));
            return String.join("|", values);
        });
        return all;
    }

    /** OpenJ9's log names no release, so there the JIT's build stands for it. */
    private static @Nullable String release(@Nullable String runtime, @Nullable String version) {
        if (version == null) {
            return null;
        } else if ("hotspot".equals(runtime) && VM_OF_8.matcher(version).lookingAt()) {
            return "8";
        } else if ("openj9".equals(runtime)) {
            Matcher release = OPENJ9.matcher(version);
            return release.find() ? release.group(1) : version;
        }
        Matcher release = ("hotspot".equals(runtime) ? JDK : DOTNET).matcher(version);
        return runtime != null && release.lookingAt() ? release.group(1) : version.replaceFirst(" \\(.*", "");
    }

    private static @Nullable Integer number(@Nullable String release) {
        return release != null && release.matches("[0-9]{1,3}") ? Integer.valueOf(release) : null;
    }
}
