package dev.jitlake.lake;

import static java.util.stream.Collectors.joining;

import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.UsageException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What {@code --where k=v} means. A run must match every key, in any one of the values given for it, and no {@code k!=v}. */
public final class Selectors {
    /** The columns of {@code runs} that serve as keys beside the labels. */
    public static final List<String> COLUMNS = List.of("run_id", "runtime", "runtime_version", "instrumentation");

    private static final String NOT = "!";
    private static final int LISTED = 20;

    /** A run with its labels, and its values of {@link #COLUMNS} that are not NULL. */
    public record Run(String id, Map<String, String> labels, Map<String, String> columns) {}

    private final Map<String, Set<String>> wanted = new LinkedHashMap<>();

    /** Without any, every run matches. */
    public Selectors(List<String> selectors) {
        for (String selector : selectors) {
            String[] parts = selector.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty() || parts[0].equals(NOT)) {
                throw new UsageException(
                        "'" + selector + "' selects no runs: write KEY=VALUE, where the key is a label or "
                                + String.join(", ", COLUMNS));
            }
            wanted.computeIfAbsent(parts[0], key -> new LinkedHashSet<>()).add(parts[1]);
        }
    }

    /** These and more. Values for a key that both name replace the earlier ones, so they should be among them. */
    public Selectors and(List<String> more) {
        Selectors both = new Selectors(texts());
        new Selectors(more).wanted.forEach((key, values) -> {
            if (key.endsWith(NOT)) {
                values.addAll(wanted.getOrDefault(key, Set.of()));
            }
            both.wanted.put(key, values);
        });
        return both;
    }

    public List<String> texts() {
        return wanted.entrySet().stream()
                .flatMap(entry -> entry.getValue().stream().map(value -> entry.getKey() + "=" + value))
                .toList();
    }

    /** The ids of the runs that match. A selector that matches no run at all is an error. */
    public Set<String> among(Collection<Run> runs) {
        Map<String, Map<String, Set<String>>> idsByKeyAndValue = index(runs);
        Set<String> chosen = new TreeSet<>();
        runs.forEach(run -> chosen.add(run.id));
        wanted.forEach((written, values) -> {
            boolean excludes = written.endsWith(NOT);
            String key = excludes ? written.substring(0, written.length() - 1) : written;
            Map<String, Set<String>> idsByValue = idsByKeyAndValue.get(key);
            Set<String> matching = new TreeSet<>();
            for (String value : values) {
                String problem = "no run has " + key + "=" + value;
                if (idsByValue == null) {
                    throw new UsageException(problem + hint(key, idsByKeyAndValue.keySet(), "the keys in this lake"));
                }
                Set<String> ids = idsByValue.get(value);
                if (ids == null) {
                    throw new UsageException(problem + hint(value, idsByValue.keySet(), "the values of " + key));
                }
                matching.addAll(ids);
            }
            chosen.removeIf(id -> matching.contains(id) == excludes);
        });
        return chosen;
    }

    private static Map<String, Map<String, Set<String>>> index(Collection<Run> runs) {
        Map<String, Map<String, Set<String>>> index = new TreeMap<>();
        for (Run run : runs) {
            for (Map<String, String> facts : List.of(run.labels, run.columns)) {
                facts.forEach((key, value) -> index.computeIfAbsent(key, k -> new TreeMap<>())
                        .computeIfAbsent(value, v -> new TreeSet<>())
                        .add(run.id));
            }
        }
        return index;
    }

    private static String hint(String word, Collection<String> known, String what) {
        return Spelling.hint(word, known, what + " are: " + list(known));
    }

    private static String list(Collection<String> texts) {
        String more = texts.size() > LISTED ? " and " + (texts.size() - LISTED) + " more" : "";
        return texts.isEmpty() ? "none" : texts.stream().limit(LISTED).collect(joining(", ")) + more;
    }
}
