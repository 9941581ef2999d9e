package dev.jitlake.lab.tune.survey;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lab.tune.program.Dial;
import dev.jitlake.lab.tune.program.Goal;
import dev.jitlake.lab.tune.program.HotSpotProgram;
import dev.jitlake.lab.tune.program.Program;
import dev.jitlake.lab.tune.program.RunFailure;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Space;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** The lake of a tuning: one recording of the default, labelled {@code side=default}, and one of the winner. */
public final class Survey {
    private static final String LAKE = "lake";
    private static final String TRACES = "traces";
    private static final String SIDE = "side";

    private final Program program;
    private final Goal goal;
    private final Path out;
    private final Lake lake;

    public Survey(Program program, Goal goal, Path out) {
        this.program = program;
        this.goal = goal;
        this.out = out;
        lake = Lake.at(out.resolve(LAKE));
    }

    /** Deletes the lake, which an interrupted survey may have left of another command. */
    public void forget() throws IOException {
        Folders.delete(out.resolve(LAKE));
        deleteTraces();
    }

    /** They hold the command line. A recording that was killed leaves them, and one that was given up may be deleting them. */
    public void deleteTraces() {
        FileUtils.deleteQuietly(out.resolve(TRACES).toFile());
    }

    /**
     * Records the default, and proposes what its limits bind.
     *
     * @param runSeconds how long the program takes
     * @param spareSeconds predictions and frozen passes are used as far as all this stays within it
     */
    public Space propose(double runSeconds, double spareSeconds) throws IOException, InterruptedException, RunFailure {
        long start = System.nanoTime();
        record(Candidate.DEFAULT, "default");
        try (Analysis all = Analysis.open(lake, Selection.ALL)) {
            Analysis analysis = withoutLauncher(all);
            Map<Dial, Long> values = valuesIn(analysis);
            List<List<Candidate>> kinds = new ArrayList<>();
            if (goal == Goal.SPEED) {
                HotRefusals refusals = new HotRefusals(analysis);
                List<Candidate> raises = refusals.raises(values);
                // A run too short for samples tells nothing of its hot sites.
                kinds.add(raises.isEmpty() ? doubled(values) : raises);
                if (program instanceof HotSpotProgram) {
                    kinds.add(refusals.directives(out));
                }
            }
            List<Cut> cuts = Cut.among(values, analysis, goal);
            if (program instanceof HotSpotProgram hotspot) {
                cuts = new Screening(start, spareSeconds, runSeconds).apply(cuts, analysis, hotspot);
            }
            kinds.add(Cut.moves(cuts));
            return spaceOf(kinds, values);
        }
    }

    /** Every flag a step from its default, for when there is no recording. */
    public Space proposeBlindly() {
        Map<Dial, Long> values = new LinkedHashMap<>();
        program.dials().forEach(dial -> values.put(dial, dial.usual()));
        List<Candidate> raises = goal == Goal.SPEED ? doubled(values) : List.of();
        return spaceOf(List.of(raises, Cut.moves(Cut.unranked(values))), values);
    }

    private static List<Candidate> doubled(Map<Dial, Long> values) {
        return values.entrySet().stream()
                .filter(limit -> limit.getKey().kind() != Dial.Kind.SWITCH)
                .map(limit -> Candidate.of(limit.getKey().flag(), Math.max(1, 2 * limit.getValue())))
                .toList();
    }

    /** Takes from each kind of move in turn, so that a short budget tries the best of each. */
    private static Space spaceOf(List<List<Candidate>> kinds, Map<Dial, Long> values) {
        Set<Candidate> moves = new LinkedHashSet<>();
        int longest = kinds.stream().mapToInt(List::size).max().orElse(0);
        for (int place = 0; place < longest; place++) {
            for (List<Candidate> kind : kinds) {
                kind.stream().skip(place).findFirst().ifPresent(moves::add);
            }
        }
        Map<String, Long> limits = new HashMap<>();
        values.forEach((dial, value) -> {
            if (dial.kind() != Dial.Kind.SWITCH) {
                limits.put(dial.flag(), value);
            }
        });
        return new Space(List.copyOf(moves), limits);
    }

    private Map<Dial, Long> valuesIn(Analysis analysis) {
        analysis.defineTexts(
                "tune_dials",
                List.of("flag", "compiler"),
                program.dials().stream()
                        .map(dial -> List.of(dial.flag(), dial.compiler()))
                        .toList());
        List<Line> rows = Queries.own(analysis, "dials", Map.of());
        Map<Dial, Long> values = new LinkedHashMap<>();
        for (Dial dial : program.dials()) {
            rows.stream()
                    .filter(row -> row.is("flag", dial.flag()))
                    .forEach(row -> values.put(dial, row.has("recorded") ? row.integer("recorded") : dial.usual()));
        }
        return values;
    }

    /** Records the winner, and returns the sites that its flags changed, the weightiest first. */
    public List<Site> explain(Candidate winner) throws IOException, InterruptedException, RunFailure {
        record(Candidate.DEFAULT, "default");
        record(winner, "winner");
        try (Analysis all = Analysis.open(lake, Selection.ALL)) {
            Analysis analysis = withoutLauncher(all);
            analysis.defineTexts(
                    "tune_flags",
                    List.of("flag"),
                    winner.flags().keySet().stream().map(List::of).toList());
            List<Line> rows = Queries.own(analysis, "sites", Map.of("rank", goal == Goal.SPEED ? "heat" : "size"));
            // A switch changes the whole policy, and no reason names it.
            boolean hasSwitch = program.dials().stream()
                    .anyMatch(dial ->
                            dial.kind() == Dial.Kind.SWITCH && winner.flags().containsKey(dial.flag()));
            return rows.stream()
                    .filter(row -> hasSwitch || row.isTrue("is_governed"))
                    .map(Site::of)
                    .toList();
        }
    }

    /** Traces hold the command line, and a lake does not, so only the lake is kept. */
    private void record(Candidate candidate, String side) throws IOException, InterruptedException, RunFailure {
        if (holds(side)) {
            return;
        }
        Path traces = out.toAbsolutePath().resolve(TRACES);
        deleteTraces();
        try {
            program.record(candidate, Files.createDirectory(traces));
            Map<String, String> labels = new HashMap<>(program.workload().labels());
            labels.put(SIDE, side);
            IngestOptions options = IngestOptions.defaults()
                    .withLabels(labels)
                    .withClasspath(program.workload().classpath());
            new Ingest(lake, options).run(List.of(traces));
        } finally {
            deleteTraces();
        }
    }

    private boolean holds(String side) {
        if (!lake.exists()) {
            return false;
        }
        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            return hasLabel(analysis, SIDE, side);
        }
    }

    private static Analysis withoutLauncher(Analysis all) {
        return hasLabel(all, "jmh_role", "fork") ? all.where("jmh_role=fork") : all;
    }

    private static boolean hasLabel(Analysis analysis, String key, String value) {
        return analysis.setups().stream()
                .anyMatch(run -> value.equals(run.labels().get(key)));
    }
}
