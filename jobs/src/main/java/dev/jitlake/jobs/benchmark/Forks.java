package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the traced processes that measured each case. A process that might belong to either of two belongs to none. */
final class Forks {
    /** Begins the labels that a capture gives to tell JMH's processes apart. */
    static final String OWN_LABEL = "jmh_";

    private static final String LAUNCH = "jmh_launch";
    private static final String PARAM = "jmh_param_";
    private static final Pattern STUB =
            Pattern.compile("(.+)\\.(?:jmh_)?generated\\.([^.]+)_jmhTest::.+_(thrpt|avgt|sample|ss)_jmhStub");

    private record Launched(String launch, CaseKey key) {}

    /** A benchmark's name as far as its generated class keeps it, and a mode. */
    private record Stub(String flatName, String mode) {
        static Stub of(String benchmark, String mode) {
            return new Stub(benchmark.replace('.', '_'), mode);
        }
    }

    private final Map<String, ComparedRun> runs;
    private final Map<String, List<ComparedRun>> byCase = new HashMap<>();
    private int uncertain;
    private int partial;

    Forks(Analysis analysis, Map<String, ComparedRun> runs, List<CaseResult> results) {
        this.runs = runs;
        Map<Launched, List<CaseResult>> captured = new HashMap<>();
        Map<Stub, List<CaseResult>> others = new HashMap<>();
        for (CaseResult result : results) {
            CaseKey key = result.key();
            String launch = labelsOf(result).get(LAUNCH);
            if (launch != null) {
                captured.computeIfAbsent(new Launched(launch, key), unused -> new ArrayList<>())
                        .add(result);
            } else if (result.row().is("harness", "jmh")) {
                others.computeIfAbsent(Stub.of(key.benchmark(), key.mode()), unused -> new ArrayList<>())
                        .add(result);
            }
        }
        for (ComparedRun run : runs.values()) {
            if ("fork".equals(run.setting("jmh_role"))) {
                add(run, captured.getOrDefault(launchedAs(run.labels()), List.of()));
            }
        }
        if (!others.isEmpty()) {
            addByStubs(analysis, others);
        }
        results.forEach(this::check);
    }

    private static Launched launchedAs(Map<String, String> labels) {
        Map<String, String> params = new TreeMap<>();
        labels.forEach((name, value) -> {
            if (name.startsWith(PARAM)) {
                params.put(name.substring(PARAM.length()), value);
            }
        });
        return new Launched(
                labels.getOrDefault(LAUNCH, ""),
                new CaseKey(labels.getOrDefault("jmh_benchmark", ""), labels.getOrDefault("jmh_mode", ""), params));
    }

    /** Without a capture's labels, a trace shows the benchmark and the mode, but not the parameters. */
    private void addByStubs(Analysis analysis, Map<Stub, List<CaseResult>> results) {
        Map<String, Set<Stub>> met = analysis.run(SqlJobs.resource(Forks.class, "stubs"), Map.of()).lines().stream()
                .filter(line -> STUB.matcher(line.text("full_name")).matches())
                .collect(groupingBy(
                        line -> line.text("run_id"), mapping(line -> stubOf(line.text("full_name")), toSet())));
        for (ComparedRun run : runs.values()) {
            Set<Stub> stubs = met.getOrDefault(run.id(), Set.of());
            if (run.setting(LAUNCH) == null && stubs.size() > 1) {
                uncertain++;
            } else if (run.setting(LAUNCH) == null && stubs.size() == 1) {
                add(run, nearest(run, results.getOrDefault(stubs.iterator().next(), List.of())));
            }
        }
    }

    private static Stub stubOf(String method) {
        Matcher parts = STUB.matcher(method);
        return Stub.of(parts.replaceFirst("$1.$2"), parts.replaceFirst("$3"));
    }

    /** Of the results whose labels the run has too, those with the most. */
    private List<CaseResult> nearest(ComparedRun run, List<CaseResult> candidates) {
        Set<Map.Entry<String, String>> labels = run.labels().entrySet();
        return candidates.stream()
                .filter(result -> labels.containsAll(labelsOf(result).entrySet()))
                .collect(groupingBy(result -> labelsOf(result).size()))
                .entrySet()
                .stream()
                .max(Comparator.comparing(Map.Entry::getKey))
                .map(Map.Entry::getValue)
                .orElse(List.of());
    }

    private void add(ComparedRun run, List<CaseResult> candidates) {
        if (candidates.size() == 1) {
            byCase.computeIfAbsent(candidates.get(0).id(), id -> new ArrayList<>())
                    .add(run);
        } else if (candidates.size() > 1) {
            uncertain++;
        }
    }

    /** More processes than the result has forks include some that it does not count, such as warm-up forks. */
    private void check(CaseResult result) {
        List<ComparedRun> found = of(result);
        if (!result.forks().isEmpty() && found.size() > result.forks().size()) {
            uncertain += found.size();
            byCase.remove(result.id());
        } else {
            List<ComparedRun> whole =
                    found.stream().filter(run -> !run.isPartial()).toList();
            partial += found.size() - whole.size();
            byCase.put(result.id(), whole);
        }
    }

    private Map<String, String> labelsOf(CaseResult result) {
        ComparedRun run = runs.get(result.runId());
        Map<String, String> labels = new TreeMap<>(run == null ? Map.of() : run.labels());
        labels.remove(LabelValues.DATE);
        return labels;
    }

    /** The forks of a case whose traces are whole. */
    List<ComparedRun> of(CaseResult result) {
        return byCase.getOrDefault(result.id(), List.of());
    }

    List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (uncertain > 0) {
            notes.add(Note.of(
                            "uncertain-forks",
                            "Left out " + Text.count(uncertain, "traced VM")
                                    + " whose case is uncertain: a trace names no"
                                    + " parameters and no warm-up fork. 'jitlake capture hotspot' records both.")
                    .with("runs", uncertain));
        }
        if (partial > 0) {
            notes.add(Note.of(
                            "incomplete",
                            "Left out the traces of " + Text.count(partial, "fork")
                                    + ": they are cut short, censored, lost events or filled their code cache.")
                    .with("runs", partial));
        }
        return notes;
    }
}
