package dev.jitlake.jobs.views;

import static java.util.stream.Collectors.joining;

import dev.jitlake.schemas.Ids;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The settings in which some runs differ, and a short name for each run's share of them. */
public record Differences(NavigableSet<String> keys) {
    private static final int LONGEST_VALUE = 48;

    public static Differences none() {
        return new Differences(new TreeSet<>(Comparator.<String, Boolean>comparing(key -> !key.equals(RunSetup.RELEASE))
                .thenComparing(Comparator.naturalOrder())));
    }

    public static Differences among(Collection<RunSetup> runs) {
        return none().and(runs);
    }

    /** These, and those among some other runs. */
    public Differences and(Collection<RunSetup> runs) {
        List<Map<String, String>> all =
                runs.stream().map(RunSetup::settings).distinct().toList();
        NavigableSet<String> more = new TreeSet<>(keys);
        all.stream()
                .flatMap(settings -> settings.keySet().stream())
                .distinct()
                .filter(key -> all.stream().map(one -> one.get(key)).distinct().count() > 1)
                .forEach(more::add);
        return new Differences(more);
    }

    Differences without(String key) {
        Differences others = none();
        others.keys.addAll(keys);
        others.keys.remove(key);
        return others;
    }

    /** As in {@code release=25, MaxInlineSize=70}; null if there are no differences. Defaults go unsaid where they can. */
    public @Nullable String describe(RunSetup run) {
        if (keys.isEmpty()) {
            return null;
        }
        String text = keys.stream()
                .filter(key -> keys.size() == 1
                        || key.equals(RunSetup.RELEASE)
                        || run.settings().containsKey(key))
                .map(key -> key + "=" + shortened(run.settingOrDefault(key)))
                .collect(joining(", "));
        return text.isEmpty() ? RunSetup.DEFAULT : text;
    }

    /** Rows are grouped by the name, so a digest keeps long values apart. */
    private static String shortened(String value) {
        return value.codePointCount(0, value.length()) <= LONGEST_VALUE
                ? value
                : value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE - 12)) + "...#"
                        + Ids.run(value).substring(0, 8);
    }
}
