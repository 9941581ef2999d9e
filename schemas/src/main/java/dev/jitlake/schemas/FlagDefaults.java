package dev.jitlake.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The defaults of HotSpot's JIT flags by JDK and by which compilers run, from {@code flags.tsv}. */
public final class FlagDefaults {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+(\\.[0-9]+)?");
    private static final List<String> LOWER_TIERS = List.of("0", "1", "2", "3");
    private static final List<Default> ALL = load();
    private static final Map<String, List<Default>> BY_FLAG =
            ALL.stream().collect(Collectors.groupingBy(Default::flag));

    /** Which compilers a VM runs. The view {@code inline_limits} tells them apart in the same way. */
    public enum Mode {
        TIERED,
        C1_ONLY,
        C2_ONLY;

        public static Mode of(Map<String, String> flags) {
            String named = flags.getOrDefault("CompilationMode", "");
            if ("false".equals(flags.get("TieredCompilation")) || named.startsWith("high-only")) {
                return C2_ONLY;
            }
            boolean stopsEarly = LOWER_TIERS.contains(flags.getOrDefault("TieredStopAtLevel", ""))
                    || named.equals("quick-only")
                    || "true".equals(flags.get("NeverActAsServerClassMachine"));
            return stopsEarly ? C1_ONLY : TIERED;
        }
    }

    /** A flag's defaults in some feature releases. The last is null for a default that still holds. */
    public record Default(
            String flag, int firstJdk, @Nullable Integer lastJdk, String tiered, String c1Only, String c2Only) {
        private static Default parse(String line) {
            String[] cells = line.split("\t");
            boolean varies = cells.length > 4;
            return new Default(
                    cells[0],
                    Integer.parseInt(cells[1]),
                    cells[2].equals("-") ? null : Integer.valueOf(cells[2]),
                    cells[3],
                    cells[varies ? 4 : 3],
                    cells[varies ? 5 : 3]);
        }
    }

    private FlagDefaults() {}

    public static List<Default> all() {
        return ALL;
    }

    static boolean knows(String flag) {
        return BY_FLAG.containsKey(flag);
    }

    /**
     * A flag's default, or null if it is not known.
     *
     * @param jdk the feature release, such as 17
     * @param flags the run's, which decide its {@link Mode}
     */
    public static @Nullable String of(String flag, int jdk, Map<String, String> flags) {
        for (Default row : BY_FLAG.getOrDefault(flag, List.of())) {
            if (jdk >= row.firstJdk && (row.lastJdk == null || jdk <= row.lastJdk)) {
                return switch (Mode.of(flags)) {
                    case TIERED -> row.tiered;
                    case C1_ONLY -> row.c1Only;
                    case C2_ONLY -> row.c2Only;
                };
            }
        }
        return null;
    }

    /** Whether a flag is known to have this value without being set. Decimal numbers compare by their value. */
    public static boolean isDefault(String flag, String value, int jdk, Map<String, String> flags) {
        String usual = of(flag, jdk, flags);
        if (usual != null
                && NUMBER.matcher(usual).matches()
                && NUMBER.matcher(value).matches()) {
            return Double.parseDouble(usual) == Double.parseDouble(value);
        }
        return value.equals(usual);
    }

    private static List<Default> load() {
        try (InputStream in = Objects.requireNonNull(FlagDefaults.class.getResourceAsStream("flags.tsv"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(Default::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
