package dev.jitlake.jobs.compare;

import static java.util.stream.Collectors.toMap;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What the sides of a comparison lack, with the codes of the same notes on other jobs. Each fails the gate. */
public final class SideGaps {
    private SideGaps() {}

    public static List<Note> of(Sides sides) {
        Map<Integer, Map<String, ComparedRun>> bySide = new TreeMap<>();
        sides.cells()
                .forEach(cell -> cell.runs()
                        .forEach(
                                (side, runs) -> runs.forEach(run -> bySide.computeIfAbsent(side, key -> new TreeMap<>())
                                        .put(run.id(), run))));
        List<Note> notes = new ArrayList<>();
        bySide.forEach((side, runs) -> add(sides.names().get(side), List.copyOf(runs.values()), notes));
        return notes;
    }

    private static void add(String side, List<ComparedRun> runs, List<Note> notes) {
        String start = "The side '" + side + "' is partial: ";
        long shards = runs.stream()
                .flatMap(run -> run.gaps().stream())
                .filter(gap -> gap.is("gap", "missing-shards"))
                .collect(toMap(gap -> gap.text("capture"), gap -> gap.integer("amount"), Math::max))
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .sum();
        if (shards > 0) {
            notes.add(Note.of(
                            "missing-shards",
                            start + "it lacks " + Text.count(shards, "shard")
                                    + " (failed, unfinished or not ingested).")
                    .with("side", side)
                    .with("shards", shards));
        }
        List<String> full = ids(runs, run -> run.hasGap("code-cache-full"));
        if (!full.isEmpty()) {
            notes.add(ofRuns("code-cache-full", start, side, full, "with a full code cache"));
        }
        List<String> cut = ids(runs, run -> run.hasGap("incomplete") || run.hasGap("censored"));
        if (!cut.isEmpty()) {
            notes.add(ofRuns("incomplete", start, side, cut, "cut short, censored or with lost events"));
        }
    }

    private static Note ofRuns(String code, String start, String side, List<String> ids, String what) {
        return Note.of(code, start + Text.count(ids.size(), "run") + " " + what + ", such as " + ids.get(0) + ".")
                .with("side", side)
                .with("runs", ids.size());
    }

    private static List<String> ids(List<ComparedRun> runs, Predicate<ComparedRun> test) {
        return runs.stream().filter(test).map(ComparedRun::id).toList();
    }
}
