package dev.jitlake.lake.upkeep;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a snapshot holds, from the log alone.
 *
 * @param tables those that have rows
 * @param compactable the parts that a compaction would merge
 * @param history the last commits, by number
 */
public record Status(
        String location,
        Snapshot snapshot,
        long runs,
        long droppedRuns,
        List<TableSize> tables,
        int compactable,
        SortedMap<Long, Commit> history) {
    /** The live parts of a table, added up. */
    public record TableSize(Table table, int parts, long rows, long bytes) {}

    /** The status of a lake, with so many of its last commits. */
    public static Status of(Lake lake, int commits) {
        Snapshot snapshot = lake.snapshot();
        lake.requireCommits(snapshot);
        List<TableSize> tables = new ArrayList<>();
        for (Table table : Table.values()) {
            List<Part> parts = snapshot.parts(table);
            long rows = 0;
            long bytes = 0;
            for (Part part : parts) {
                rows += part.rows();
                bytes += part.bytes();
            }
            if (!parts.isEmpty()) {
                tables.add(new TableSize(table, parts.size(), rows, bytes));
            }
        }
        SortedMap<Long, Commit> history = new TreeMap<>();
        for (long version = snapshot.version(); version > 0 && history.size() < commits; version--) {
            history.put(version, lake.log().commit(version));
        }
        return new Status(
                lake.location(),
                snapshot,
                snapshot.runs(Table.RUNS).size(),
                snapshot.runs(Table.TOMBSTONES).size(),
                tables,
                Compaction.bins(snapshot).stream().mapToInt(List::size).sum(),
                history);
    }

    public long bytes() {
        return tables.stream().mapToLong(TableSize::bytes).sum();
    }

    /** One JSON object, for scripts. */
    public String toJson() {
        JsonObject json = new JsonObject();
        json.addProperty("lake", location);
        json.addProperty("commit", snapshot.version());
        json.addProperty("runs", runs);
        json.addProperty("dropped_runs", droppedRuns);
        json.addProperty("bytes", bytes());
        json.addProperty("compactable_parts", compactable);
        json.addProperty("horizon", Math.max(1, snapshot.horizon()));
        JsonObject sizes = new JsonObject();
        for (TableSize size : tables) {
            JsonObject one = new JsonObject();
            one.addProperty("parts", size.parts);
            one.addProperty("rows", size.rows);
            one.addProperty("bytes", size.bytes);
            sizes.add(size.table.sqlName(), one);
        }
        json.add("tables", sizes);
        JsonObject tags = new JsonObject();
        snapshot.tags().forEach(tags::addProperty);
        json.add("tags", tags);
        JsonArray commits = new JsonArray();
        for (Map.Entry<Long, Commit> commit : history.entrySet()) {
            JsonObject one = new JsonObject();
            one.addProperty("commit", commit.getKey());
            one.addProperty("at", commit.getValue().at().toString());
            one.addProperty("operation", commit.getValue().operation());
            one.addProperty("parts_added", commit.getValue().add().size());
            one.addProperty("parts_removed", commit.getValue().remove().size());
            commits.add(one);
        }
        json.add("history", commits);
        return json.toString();
    }
}
