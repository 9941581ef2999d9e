package dev.jitlake.jobs.views;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.lake.Selectors;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.FlagDefaults;
import dev.jitlake.schemas.Ids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run ran, and under which settings.
 *
 * @param columns its values of {@link Selectors#COLUMNS} that are not NULL
 * @param settings its configuration: the runtime's feature release, and what was set that steers its JIT
 */
public record RunSetup(
        String id, String kind, Map<String, String> columns, Map<String, String> labels, Map<String, String> settings) {
    public static final String TARGET = "target";

    /** The label of frozen passes that share their profiles. Those of two warm-ups differ by more than their flags. */
    public static final String WARM_UP = "warm_up";

    public static final String RELEASE = Configuration.RELEASE;

    /** What a setting is called that a run left alone, where its value is not known. */
    static final String DEFAULT = "default";

    /**
     * The first release kept no CompileCommands, and took the recorder's compilations for the program's. This setting
     * keeps such runs apart from later ones, as {@code notes/lake-format-1.sql} tells.
     */
    private static final String LAKE_FORMAT = "lake_format";

    /** A policy steers the JIT as a flag does, and only the labels of its capture tell of it. */
    private static final String HEURISTIC = "heuristic";

    private static final String POLICY_DIGEST = "policy_digest";

    /** What it means that a run lacks one of the settings that are no flags. */
    private static final Map<String, String> IF_ABSENT = Map.of(RELEASE, "unknown", LAKE_FORMAT, "2");

    /** From a row of {@code runs}. */
    static RunSetup of(Line row) {
        Map<String, String> columns = new HashMap<>();
        Selectors.COLUMNS.stream().filter(row::has).forEach(column -> columns.put(column, row.text(column)));
        Map<String, String> labels = row.texts("labels");
        Map<String, String> settings = Configuration.of(
                columns.get("runtime"),
                columns.get("runtime_version"),
                row.texts("flags"),
                labels,
                row.has("jit_settings") ? row.texts("jit_settings") : null);
        if (!row.has("jit_settings")
                && row.is("kind", "process")
                && (row.is("runtime", "hotspot")
                        || columns.getOrDefault("instrumentation", "").contains("nettrace"))) {
            settings.put(LAKE_FORMAT, "1");
        }
        String policy = labels.getOrDefault("policy", DEFAULT);
        if (labels.containsKey(POLICY_DIGEST) && !policy.equals(DEFAULT)) {
            settings.put(HEURISTIC, policy + "#" + labels.get(POLICY_DIGEST));
        }
        return new RunSetup(row.text("run_id"), row.text("kind"), columns, labels, settings);
    }

    String runtime() {
        return columns.getOrDefault("runtime", "");
    }

    /** This setup, as if one setting had been left alone. */
    public RunSetup without(String key) {
        Map<String, String> others = new TreeMap<>(settings);
        others.remove(key);
        return new RunSetup(id, kind, columns, labels, others);
    }

    String configurationId() {
        return Ids.run(runtime(), settings.toString());
    }

    /** The value that a key of some run's settings has in this one. */
    String settingOrDefault(String key) {
        String release = settings.getOrDefault(RELEASE, "");
        String value = settings.getOrDefault(key, IF_ABSENT.get(key));
        if (value == null && runtime().equals("hotspot") && release.matches("[0-9]{1,4}")) {
            value = FlagDefaults.of(key, Integer.parseInt(release), settings);
        }
        return Objects.requireNonNullElse(value, DEFAULT);
    }

    /** The target, with its entry point or JMH's case or launcher, as the labels tell them. Null if they tell none. */
    public @Nullable String program() {
        Map<String, String> ofCase = new TreeMap<>(labels);
        ofCase.keySet().removeIf(key -> !key.startsWith("jmh_param_"));
        String role = labels.get("jmh_role");
        String name = Stream.of(
                        labels.get(TARGET),
                        labels.get("entry_point"),
                        labels.get("jmh_benchmark"),
                        labels.get("jmh_mode"),
                        ofCase.isEmpty() ? null : ofCase.toString().replace("jmh_param_", ""),
                        "fork".equals(role) ? null : role)
                .filter(Objects::nonNull)
                .collect(joining(" "));
        return name.isEmpty() ? null : name;
    }

    /**
     * What the runs share whose figures can meet in one row. Only among those does a configuration need a name.
     *
     * @param forcedBy the compiler of the run's forced compilations; null if it has none
     */
    public List<Object> peerKey(@Nullable String forcedBy, JobSettings job) {
        return List.of(
                kind,
                runtime(),
                "server".equals(labels.get("jitserver_role")),
                job.separatesBulkRuns() ? Objects.toString(forcedBy, "") : "");
    }
}
