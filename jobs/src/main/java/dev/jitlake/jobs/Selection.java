package dev.jitlake.jobs;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.lake.Selectors;
import dev.jitlake.schemas.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A choice of runs by {@code k=v} selectors. A run must match every key, in any one of the values given for it. */
public final class Selection {
    public static final Selection ALL = of(List.of());

    static final List<String> COLUMNS = Selectors.COLUMNS;
    static final String RUNS = "SELECT labels, " + String.join(", ", COLUMNS) + " FROM runs";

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

    Selection and(List<String> selectors) {
        return new Selection(wanted.and(selectors));
    }

    public List<String> selectors() {
        return wanted.texts();
    }

    /** The ids of the chosen ones among the rows of {@link #RUNS}. A selector that matches nothing is an error. */
    Set<String> among(List<Line> runs) {
        Set<String> chosen = wanted.among(runs.stream().map(Selection::factsOf).toList());
        if (chosen.isEmpty()) {
            throw new UsageException("no run has all of " + String.join(", ", selectors())
                    + ", though each matches some; jitlake sql \"" + RUNS + "\" lists the runs");
        }
        return chosen;
    }

    private static Selectors.Run factsOf(Line run) {
        Map<String, String> labels = new HashMap<>();
        if (run.get("labels") instanceof Map<?, ?> stored) {
            stored.forEach((key, value) -> labels.put(key.toString(), String.valueOf(value)));
        }
        Map<String, String> columns = new HashMap<>();
        COLUMNS.stream().filter(run::has).forEach(column -> columns.put(column, run.text(column)));
        return new Selectors.Run(run.text("run_id"), labels, columns);
    }
}
