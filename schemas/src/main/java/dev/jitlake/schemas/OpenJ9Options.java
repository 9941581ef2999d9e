package dev.jitlake.schemas;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code -Xjit} and {@code -Xaot} that may be stored: switches, numbers, levels and method filters.
 * A digest stands for any other value.
 */
public final class OpenJ9Options {
    /** The prefix of those of {@code -Xaot}. */
    public static final String AOT = "aot:";

    /** Commas also stand within a method filter, and within the options in parentheses that apply to it. */
    private static final Pattern OPTION =
            Pattern.compile("(?:\\{[^}]*+}?|\\((?:\\{[^}]*+}?|[^){]++)*+\\)?|[^,{(]++)++");

    private static final Pattern NAMED = Pattern.compile("(\\w++)=(.*)");
    private static final Pattern SUBSET = Pattern.compile("(!?[0-9]*+(?:\\{[^}]*+})?)\\((.*)\\)");
    private static final Pattern PLAIN_VALUE =
            Pattern.compile("-?[0-9]{1,12}[kKmMgG]?|0x[0-9a-fA-F]{1,16}|noOpt|cold|warm|hot|veryHot|scorching");
    private static final Pattern FILTER = Pattern.compile("!?\\{[^}]*+}");
    private static final Pattern TAKES_FILTER = Pattern.compile("(?i)inlin|exclude|limit|^verbose|^(dis|en)able|^dont");
    private static final Pattern TAKES_FILE = Pattern.compile("(?i)(load)?(limit|inline)File");
    private static final Pattern WRITES_FILE = Pattern.compile("(?i)(v|rt)?log");
    private static final Pattern RECORDING =
            Pattern.compile("(?i)verbose.*|trace.*|print.*|dump.*|.*stats|perfTool|(no)?suffixLogs.*|timing.*");

    private static final int MAX_CHARS = 1 << 14;

    private OpenJ9Options() {}

    /**
     * Adds the options in a text such as {@code count=0,{a/B.*}(optLevel=hot)}. A switch gets the value {@code true},
     * and the values of a repeated option are joined.
     */
    public static void add(String text, String prefix, Map<String, String> flags) {
        add(text, prefix, false, flags);
    }

    /** What may be stored of a row's flags. */
    public static SortedMap<String, String> allowed(Map<String, String> flags) {
        return filter(flags, false);
    }

    static SortedMap<String, String> steering(Map<String, String> flags) {
        return filter(flags, true);
    }

    private static SortedMap<String, String> filter(Map<String, String> flags, boolean steeringOnly) {
        SortedMap<String, String> kept = new TreeMap<>();
        flags.forEach((key, values) -> {
            String prefix = key.startsWith(AOT) ? AOT : "";
            String name = key.substring(prefix.length());
            for (String value : split(values)) {
                add(value.equals("true") ? name : name + "=" + value, prefix, steeringOnly, kept);
            }
        });
        return kept;
    }

    private static void add(String text, String prefix, boolean steeringOnly, Map<String, String> flags) {
        for (String option : kept(text, steeringOnly, true)) {
            Matcher named = NAMED.matcher(option);
            boolean hasValue = named.matches();
            flags.merge(
                    prefix + (hasValue ? named.group(1) : option),
                    hasValue ? named.group(2) : "true",
                    (first, next) -> first + "," + next);
        }
    }

    private static List<String> kept(String text, boolean steeringOnly, boolean takesSubsets) {
        List<String> kept = new ArrayList<>();
        for (String option : split(text)) {
            Matcher named = NAMED.matcher(option);
            boolean hasValue = named.matches();
            String name = hasValue ? named.group(1) : option;
            if (steeringOnly && RECORDING.matcher(name).matches()) {
                continue;
            }
            String value = hasValue ? named.group(2) : option;
            Matcher subset = SUBSET.matcher(value);
            String start = hasValue ? name + "=" : "";
            if (takesSubsets && subset.matches() && !TAKES_FILE.matcher(name).matches()) {
                List<String> inner = kept(subset.group(2), steeringOnly, false);
                if (!inner.isEmpty()) {
                    kept.add(start + subset.group(1) + "(" + String.join(",", inner) + ")");
                } else if (hasValue && subset.group(1).equals(keptValue(name, subset.group(1)))) {
                    kept.add(start + subset.group(1));
                }
            } else {
                String rest = hasValue ? keptValue(name, value) : option.matches("\\w+") ? option : null;
                if (rest != null) {
                    kept.add(start + rest);
                }
            }
        }
        return kept;
    }

    /** Null for the name of a log, which steers nothing. */
    private static @Nullable String keptValue(String name, String value) {
        boolean isFilter =
                FILTER.matcher(value).matches() && TAKES_FILTER.matcher(name).find();
        boolean isPlain = (isFilter || PLAIN_VALUE.matcher(value).matches())
                && !TAKES_FILE.matcher(name).matches();
        return WRITES_FILE.matcher(name).matches() ? null : isPlain ? value : Ids.digest(value);
    }

    private static List<String> split(String text) {
        return OPTION.matcher(text.length() > MAX_CHARS ? "" : text)
                .results()
                .map(option -> option.group())
                .toList();
    }
}
