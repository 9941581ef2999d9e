package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the dropped runs whose process may be back in the lake, through a partner that format 1 did not keep out. */
final class Successors {
    /** The starts in two files of one process lie at most so far apart. An ingest decides whether they are of one. */
    private static final long SLOT_SECONDS = 2;

    /** Files that name no start share a slot that is next to no other. */
    private static final long NO_START = Long.MAX_VALUE / 2;

    private record Place(String affinity, long slot) {}

    private final Map<Place, Set<String>> runsByPlace = new HashMap<>();
    private final Map<String, Set<String>> formatsByRun = new HashMap<>();

    private Successors(Lake lake, List<Part> parts, Set<String> runs) {
        for (Part part : parts) {
            lake.read(part, Set.of("affinity", "format", "started_at"), row -> {
                String run = row.runId();
                String affinity = row.text("affinity");
                if (run != null && affinity != null && runs.contains(run)) {
                    Instant start = row.instant("started_at");
                    Place place = new Place(affinity, start == null ? NO_START : start.getEpochSecond() / SLOT_SECONDS);
                    runsByPlace.computeIfAbsent(place, key -> new HashSet<>()).add(run);
                    formatsByRun.computeIfAbsent(run, key -> new HashSet<>()).add(String.valueOf(row.text("format")));
                }
            });
        }
    }

    /**
     * Those of some dropped runs that have a successor now.
     *
     * @param before the snapshot that they were dropped from
     */
    static Set<String> among(Set<String> dropped, Lake lake, Snapshot before, Snapshot now) {
        Set<String> since = now.runs(Table.RUNS);
        since.removeAll(before.runs(Table.RUNS));
        Successors gone = new Successors(lake, now.parts(Table.TOMBSTONES, dropped), dropped);
        Successors come = new Successors(lake, now.parts(Table.FILES, since), since);
        Set<String> succeeded = new HashSet<>();
        gone.runsByPlace.forEach((place, runs) -> {
            for (long slot = place.slot - 1; slot <= place.slot + 1; slot++) {
                for (String other : come.runsByPlace.getOrDefault(new Place(place.affinity, slot), Set.of())) {
                    // A process writes each format once.
                    runs.stream()
                            .filter(run -> Collections.disjoint(gone.formats(run), come.formats(other)))
                            .forEach(succeeded::add);
                }
            }
        });
        return succeeded;
    }

    private Set<String> formats(String run) {
        return Objects.requireNonNull(formatsByRun.get(run));
    }
}
