package dev.jitlake.jobs.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.RunSetup;
import dev.jitlake.schemas.Reasons;
import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.UsageException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run, as far as a comparison needs it to place it on a side.
 *
 * @param keys what selectors can name: its labels, and columns such as {@code runtime}
 * @param forcedBy the compiler of its forced compilations; null if it has none
 * @param gaps its rows of {@code run_gaps}
 */
public record ComparedRun(
        RunSetup setup,
        Line row,
        Map<String, String> keys,
        Map<String, String> flags,
        @Nullable String forcedBy,
        List<Line> gaps) {
    public static final String VERSION = "runtime_version";

    private record All(List<ComparedRun> runs) {}

    public static List<ComparedRun> allOf(Analysis analysis) {
        return analysis.once(All.class, () -> new All(read(analysis))).runs;
    }

    private static List<ComparedRun> read(Analysis analysis) {
        Map<String, RunSetup> setups = analysis.setups().stream().collect(toMap(RunSetup::id, setup -> setup));
        Map<String, List<Line>> gaps =
                analysis.sql("SELECT * FROM run_gaps").lines().stream().collect(groupingBy(gap -> gap.text("run_id")));
        Map<String, ComparedRun> runs = new TreeMap<>();
        for (Line row : analysis.sql(
                        "SELECT r.*, forced_compiler FROM runs r JOIN run_configurations k ON k.run_id = r.run_id")
                .lines()) {
            String id = row.text("run_id");
            runs.put(id, of(Objects.requireNonNull(setups.get(id)), row, gaps.getOrDefault(id, List.of())));
        }
        // A log does not name the flags that were left at their defaults.
        for (Line limit : analysis.sql("SELECT * FROM inline_limits WHERE value IS NOT NULL")
                .lines()) {
            Objects.requireNonNull(runs.get(limit.text("run_id")))
                    .flags
                    .putIfAbsent(limit.text("vm_flag"), limit.text("value"));
        }
        return List.copyOf(runs.values());
    }

    private static ComparedRun of(RunSetup setup, Line row, List<Line> gaps) {
        Map<String, String> keys = new TreeMap<>(setup.labels());
        keys.putAll(setup.columns());
        Map<String, String> flags = row.texts("flags");
        setup.settings().forEach(flags::putIfAbsent);
        return new ComparedRun(
                setup, row, keys, flags, row.has("forced_compiler") ? row.text("forced_compiler") : null, gaps);
    }

    /** The flags that govern an inline decision, and those that some run is labelled with because it was swept. */
    static Set<String> tunedFlags(Collection<ComparedRun> runs) {
        Set<String> flags = new TreeSet<>();
        Reasons.all().stream()
                .map(reason -> reason.flag())
                .filter(Objects::nonNull)
                .forEach(flags::add);
        runs.forEach(run -> run.keys.keySet().stream()
                .filter(key -> run.flags.containsKey(key))
                .forEach(flags::add));
        return flags;
    }

    /** Refuses a key that no run has a setting for. */
    public static String known(String key, Collection<ComparedRun> runs) {
        if (runs.stream().allMatch(run -> run.setting(key) == null)) {
            Set<String> keys = new TreeSet<>();
            runs.forEach(run -> keys.addAll(run.keys.keySet()));
            String listed = "the labels and keys are: " + String.join(", ", keys);
            runs.forEach(run -> keys.addAll(run.flags.keySet()));
            throw new UsageException("no run has a label or flag '" + key + "'" + Spelling.hint(key, keys, listed));
        }
        return key;
    }

    /** The keys of a {@code by} parameter. */
    public static List<String> keysIn(String by, Collection<ComparedRun> runs) {
        return Stream.of(by.split(","))
                .map(String::strip)
                .filter(key -> !key.isEmpty())
                .distinct()
                .map(key -> known(key, runs))
                .toList();
    }

    public Map<String, String> labels() {
        return setup.labels();
    }

    /** The labels that can tell configurations apart, as those of a night, a repeat and JMH's forks cannot. */
    public Map<String, String> namingLabels() {
        Map<String, String> labels = new TreeMap<>(labels());
        labels.keySet().removeIf(key -> key.equals("repeat") || key.equals(LabelValues.DATE) || key.startsWith("jmh_"));
        return labels;
    }

    /** When its process started, or else when it was ingested. */
    Instant began() {
        return row.get("started_at") instanceof Instant start ? start : ingested();
    }

    public Instant ingested() {
        return row.get("ingested_at") instanceof Instant time ? time : Instant.EPOCH;
    }

    public boolean isResults() {
        return row.is("kind", "results");
    }

    public List<Object> peerKey(JobSettings job) {
        return setup.peerKey(forcedBy, job);
    }

    public String id() {
        return row.text("run_id");
    }

    /** The label of a name, or else the flag. */
    public @Nullable String setting(String key) {
        return keys.getOrDefault(key, flags.get(key));
    }

    List<@Nullable String> settings(List<String> keys) {
        return keys.stream().<@Nullable String>map(this::setting).toList();
    }

    /** The shards of one repeat share its label. A run without the label is a repeat of its own. */
    String pass() {
        return keys.getOrDefault("repeat", id());
    }

    public boolean isPartial() {
        return !gaps.isEmpty();
    }

    boolean hasGap(String name) {
        return gaps.stream().anyMatch(gap -> gap.is("gap", name));
    }
}
