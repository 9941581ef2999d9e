package dev.jitlake.jobs.compare;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a run stands in a comparison: a row of {@code compared_runs}.
 *
 * @param program null where each side has just one, so that two versions of a program pair whatever they are called
 * @param pass the number of its repeat among those of its side and program
 */
public record Place(
        ComparedRun run, int cell, int side, @Nullable String program, int pass) {
    public static List<List<@Nullable Object>> rowsOf(Sides sides) {
        return allOf(sides).stream().map(Place::row).toList();
    }

    private List<@Nullable Object> row() {
        return Arrays.asList(run.id(), cell, side, program, pass, run.forcedBy() != null);
    }

    static List<Place> allOf(Sides sides) {
        List<Place> places = new ArrayList<>();
        for (int cell = 0; cell < sides.cells().size(); cell++) {
            for (Map<Integer, List<ComparedRun>> peers :
                    Sides.peerGroups(sides.cells().get(cell).runs(), sides.job())) {
                add(cell, peers, places);
            }
        }
        return places;
    }

    private static void add(int cell, Map<Integer, List<ComparedRun>> sides, List<Place> places) {
        Map<Integer, Map<String, List<ComparedRun>>> programs = new TreeMap<>();
        sides.forEach((side, runs) -> programs.put(side, byProgram(runs)));
        boolean spansPrograms = programs.values().stream().anyMatch(ofSide -> ofSide.size() > 1);
        programs.forEach((side, ofSide) -> ofSide.forEach((program, runs) -> {
            List<String> passes =
                    runs.stream().map(ComparedRun::pass).distinct().sorted().toList();
            runs.forEach(run -> places.add(new Place(
                    run,
                    cell,
                    side,
                    spansPrograms && !program.isEmpty() ? program : null,
                    Collections.binarySearch(passes, run.pass()))));
        }));
    }

    private static Map<String, List<ComparedRun>> byProgram(List<ComparedRun> runs) {
        return runs.stream()
                .collect(groupingBy(run -> Objects.toString(run.setup().program(), "")));
    }
}
