package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.BenchmarkJobs;
import dev.jitlake.schemas.OpenJ9Options;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the texts from outside the allow-list that earlier readers stored, in live parts and replaced ones. It quotes none. */
final class Secrets {
    private static final Map<Table, String> PLACES = Map.of(
            Table.RUNS, "runs.flags has OpenJ9 options with paths or other texts",
            Table.BENCHMARKS, "benchmarks.job has build arguments or environment variables");

    private Secrets() {}

    /** A sentence for each place, with the next step. */
    static List<String> find(Lake lake) {
        Snapshot latest = lake.log().latest();
        Set<Part> live = new HashSet<>(latest.parts());
        List<String> problems = new ArrayList<>();
        List<Part> ever = lake.log().after(0).stream()
                .flatMap(commit -> commit.add().stream())
                .toList();
        for (Table table : List.of(Table.RUNS, Table.BENCHMARKS)) {
            SortedSet<String> runs = new TreeSet<>();
            Set<String> kept = lake.folders().partNames(table);
            Set<String> replaced = new HashSet<>();
            for (Part part : ever) {
                if (part.table() == table && live.contains(part)) {
                    runs.addAll(exposedRuns(lake, part));
                } else if (part.table() == table
                        && kept.contains(part.name())
                        && !exposedRuns(lake, part).isEmpty()) {
                    replaced.add(part.path());
                }
            }
            String found = PLACES.get(table) + ", which may be secret, in ";
            runs.forEach(run -> problems.add(found + "run " + run
                    + "; read its files again with jitlake ingest --refresh, or: jitlake lake drop --where run_id="
                    + run));
            if (!replaced.isEmpty()) {
                List<String> tags = latest.tags().entrySet().stream()
                        .filter(tag -> lake.log().at(tag.getValue()).parts(table).stream()
                                .anyMatch(part -> replaced.contains(part.path())))
                        .map(tag -> "jitlake lake tag --delete " + tag.getKey() + ", then ")
                        .toList();
                problems.add(found + replaced.size() + " of the files of earlier commits; run " + String.join("", tags)
                        + "jitlake lake vacuum --grace 0s");
            }
        }
        return problems;
    }

    private static Set<String> exposedRuns(Lake lake, Part part) {
        boolean isRuns = part.table() == Table.RUNS;
        Set<String> runs = new HashSet<>();
        lake.read(part, isRuns ? Set.of("runtime", "flags", "kind") : Set.of("job"), row -> {
            boolean exposes = isRuns
                    ? "openj9".equals(row.text("runtime"))
                            && "process".equals(row.text("kind"))
                            && !OpenJ9Options.allowed(row.textMap("flags")).equals(row.textMap("flags"))
                    : BenchmarkJobs.exposes(Objects.requireNonNullElse(row.text("job"), ""));
            if (exposes) {
                runs.add(row.runId());
            }
        });
        return runs;
    }
}
