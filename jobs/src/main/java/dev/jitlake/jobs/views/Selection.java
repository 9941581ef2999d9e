package dev.jitlake.jobs.views;

import dev.jitlake.lake.Selectors;
import dev.jitlake.schemas.UsageException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A choice of runs by {@code k=v} selectors. A run must match every key, in any one of the values given for it. */
public final class Selection {
    public static final Selection ALL = of(List.of());

    private static final String RUNS = "SELECT labels, " + String.join(", ", Selectors.COLUMNS) + " FROM runs";

    private final Selectors wanted;

    private Selection(Selectors wanted) {
        this.wanted = wanted;
    }

    public static Selection of(List<String> selectors) {
        return new Selection(new Selectors(selectors));
    }

    /** The selectors of a side, which has commas between them. A comma that no {@code KEY=} follows is part of a value. */
    public static List<String> split(String side) {
        return List.of(side.split(",(?=[^,=]+=)", -1));
    }

    public Selection and(List<String> selectors) {
        return new Selection(wanted.and(selectors));
    }

    public List<String> selectors() {
        return wanted.texts();
    }

    /** The ids of the chosen runs. A selector that matches nothing is an error. */
    public Set<String> among(List<RunSetup> runs) {
        // A setting serves as a key too, unless it is the name of a label.
        Map<String, Set<String>> settings = new HashMap<>();
        runs.forEach(run -> settings.computeIfAbsent(run.runtime(), runtime -> new HashSet<>())
                .addAll(run.settings().keySet()));
        runs.forEach(run ->
                settings.values().forEach(keys -> keys.removeAll(run.labels().keySet())));
        Set<String> chosen = wanted.among(runs.stream()
                .map(run -> factsOf(run, settings.getOrDefault(run.runtime(), Set.of())))
                .toList());
        if (chosen.isEmpty()) {
            throw new UsageException("no run has all of " + String.join(", ", selectors())
                    + ", though each matches some; jitlake sql \"" + RUNS + "\" lists the runs");
        }
        return chosen;
    }

    private static Selectors.Run factsOf(RunSetup run, Set<String> settings) {
        Map<String, String> columns = new HashMap<>(run.columns());
        settings.forEach(key -> columns.put(key, run.settingOrDefault(key)));
        return new Selectors.Run(run.id(), run.labels(), columns);
    }
}
