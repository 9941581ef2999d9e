package dev.jitlake.report.nightly;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.diff.Diff;
import dev.jitlake.jobs.gate.Gate;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a night is to produce. It is checked when it is made, so that a misspelt name does not wait for the ingest.
 *
 * @param comparison {@code base} and {@code head}, for the report, the gate and the jobs that compare; may be empty
 */
public record Outputs(List<Task> tasks, FileFormat format, Map<String, String> comparison, Gate gate) {
    private static final Map<String, String> LAST_TWO_NIGHTS = Map.of("base", "date=previous", "head", "date=latest");

    /** How a job's rows are stored. */
    public enum FileFormat {
        PARQUET,
        CSV
    }

    /** A job, with the name of its file less the extension. */
    public record Task(String name, Job job, Map<String, String> parameters) {}

    /**
     * Finds the jobs and gives each its parameters.
     *
     * @param jobs names of built-in jobs, or paths of {@code .sql} files, which go by their name less {@code .sql}
     * @param parameters by {@code JOB.NAME}
     * @param sides if there are none, a gate judges the last two nights
     */
    public static Outputs of(
            List<String> jobs,
            Map<String, String> parameters,
            FileFormat format,
            Map<String, String> sides,
            Gate gate) {
        Map<String, String> comparison = gate.isSet() && sides.isEmpty() ? LAST_TWO_NIGHTS : sides;
        comparison.values().forEach(side -> Selection.of(Selection.split(side)));
        Map<String, Task> tasks = new LinkedHashMap<>();
        for (String given : jobs) {
            Job job = Jobs.find(given);
            String name = String.valueOf(Path.of(given).getFileName()).replaceFirst("(?i)\\.sql$", "");
            Map<String, String> values = new HashMap<>(comparison);
            values.keySet()
                    .retainAll(job.parameters().stream().map(Parameter::name).toList());
            if (tasks.put(name, new Task(name, job, values)) != null) {
                throw new UsageException("two jobs are named " + name + ", and would write the same file");
            }
        }
        parameters.forEach((key, value) -> {
            int dot = key.lastIndexOf('.');
            Task task = dot < 0 ? null : tasks.get(key.substring(0, dot));
            if (task == null) {
                throw new UsageException("--param " + key + ": write JOB.NAME=VALUE, where JOB is given by --job");
            }
            task.parameters.put(key.substring(dot + 1), value);
        });
        tasks.values().forEach(task -> Parameter.valuesOf(task.job.name(), task.job.parameters(), task.parameters));
        return new Outputs(List.copyOf(tasks.values()), format, comparison, gate);
    }

    /** The gate judges the same comparison as the job {@code diff}, if that is run. */
    Map<String, String> gateParameters() {
        return tasks.stream()
                .filter(task -> task.job.name().equals(Diff.JOB))
                .map(Task::parameters)
                .findFirst()
                .orElse(comparison);
    }
}
