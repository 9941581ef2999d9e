package dev.jitlake.jobs;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.schemas.UsageException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A choice of runs by {@code k=v} selectors. A run must match every key, in any one of the values given for it. */
public final class Selection {
    public static final Selection ALL = new Selection(Map.of());

    static final List<String> COLUMNS = List.of("run_id", "runtime", "runtime_version", "instrumentation");
    private static final int LISTED = 20;

    static final String RUNS = "SELECT labels, " + String.join(", ", COLUMNS) + " FROM runs";

    private final Map<String, Set<String>> wanted;

    private Selection(Map<String, Set<String>> wanted) {
        this.wanted = wanted;
    }

    public static Selection of(List<String> selectors) {
        Map<String, Set<String>> wanted = new LinkedHashMap<>();
        for (String selector : selectors) {
            String[] parts = selector.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty()) {
                throw new UsageException(
                        "'" + selector + "' selects no runs: write KEY=VALUE, where the key is a label or "
                                + String.join(", ", COLUMNS));
            }
            wanted.computeIfAbsent(parts[0], key -> new LinkedHashSet<>()).add(parts[1]);
        }
        return new Selection(wanted);
    }

    public List<String> selectors() {
        return wanted.entrySet().stream()
                .flatMap(entry -> entry.getValue().stream().map(value -> entry.getKey() + "=" + value))
                .toList();
    }

    /** The ids of the chosen ones among the rows of {@link #RUNS}. A selector that matches nothing is an error. */
    Set<String> among(List<Line> runs) {
        Map<String, Map<String, Set<String>>> idsByKeyAndValue = index(runs);
        Set<String> chosen = new TreeSet<>();
        runs.forEach(run -> chosen.add(run.text("run_id")));
        wanted.forEach((key, values) -> {
            Map<String, Set<String>> idsByValue = idsByKeyAndValue.get(key);
            Set<String> matching = new TreeSet<>();
            for (String value : values) {
                String problem = "no run has " + key + "=" + value;
                if (idsByValue == null) {
                    throw new UsageException(
                            problem + "; the keys in this lake are: " + list(idsByKeyAndValue.keySet()));
                }
                Set<String> ids = idsByValue.get(value);
                if (ids == null) {
                    throw new UsageException(problem + "; the values of " + key + " are: " + list(idsByValue.keySet()));
                }
                matching.addAll(ids);
            }
            chosen.retainAll(matching);
        });
        if (chosen.isEmpty()) {
            throw new UsageException("no run has all of " + String.join(", ", selectors())
                    + ", though each matches some; jitlake sql \"" + RUNS + "\" lists the runs");
        }
        return chosen;
    }

    private static Map<String, Map<String, Set<String>>> index(List<Line> runs) {
        Map<String, Map<String, Set<String>>> index = new TreeMap<>();
        for (Line run : runs) {
            if (run.get("labels") instanceof Map<?, ?> labels) {
                labels.forEach((key, value) -> add(index, key.toString(), String.valueOf(value), run));
            }
            for (String column : COLUMNS) {
                if (run.has(column)) {
                    add(index, column, run.text(column), run);
                }
            }
        }
        return index;
    }

    private static void add(Map<String, Map<String, Set<String>>> index, String key, String value, Line run) {
        index.computeIfAbsent(key, k -> new TreeMap<>())
                .computeIfAbsent(value, v -> new TreeSet<>())
                .add(run.text("run_id"));
    }

    private static String list(Collection<String> texts) {
        String more = texts.size() > LISTED ? " and " + (texts.size() - LISTED) + " more" : "";
        return texts.isEmpty() ? "none" : texts.stream().limit(LISTED).collect(joining(", ")) + more;
    }
}
