package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A live or dropped run, with what it can be selected by.
 *
 * @param time the start of its process, else the time of its ingest; for a dropped run, that of the drop
 * @param lastCommit for a dropped run, a commit that has it
 */
record StoredRun(Selectors.Run facts, Instant time, long lastCommit) {
    static Map<String, StoredRun> live(Lake lake, Snapshot snapshot) {
        Map<String, StoredRun> runs = new LinkedHashMap<>();
        for (Part part : snapshot.parts(Table.RUNS)) {
            lake.read(part, row -> {
                Instant time = Objects.requireNonNullElse(row.instant("started_at"), row.instant("ingested_at"));
                runs.put(row.runId(), new StoredRun(facts(row), time, snapshot.version()));
            });
        }
        return runs;
    }

    static Map<String, StoredRun> dropped(Lake lake, Snapshot snapshot) {
        Map<String, StoredRun> runs = new LinkedHashMap<>();
        for (Part part : snapshot.parts(Table.TOMBSTONES)) {
            lake.read(
                    part,
                    row -> runs.put(
                            row.runId(),
                            new StoredRun(
                                    facts(row),
                                    Objects.requireNonNull(row.instant("dropped_at")),
                                    Objects.requireNonNull(row.number("last_commit")))));
        }
        return runs;
    }

    /** The matching ones among some runs. The others count as known, so that a repeated command is no error. */
    static Set<String> select(Selectors where, Map<String, StoredRun> among, Map<String, StoredRun> others) {
        Set<String> runs = new TreeSet<>(where.among(Stream.concat(among.values().stream(), others.values().stream())
                .map(StoredRun::facts)
                .toList()));
        runs.retainAll(among.keySet());
        return runs;
    }

    private static Selectors.Run facts(StoredRow row) {
        Map<String, String> columns = new HashMap<>();
        for (String column : Selectors.COLUMNS) {
            String value = row.text(column);
            if (value != null) {
                columns.put(column, value);
            }
        }
        return new Selectors.Run(Objects.requireNonNull(row.runId()), row.textMap("labels"), columns);
    }
}
