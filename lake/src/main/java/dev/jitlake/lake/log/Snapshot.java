package dev.jitlake.lake.log;

import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The lake as of one commit.
 *
 * @param version the commit's number; 0 before the first
 * @param parts the live files, oldest first
 * @param tags the commit of each tag
 * @param horizon a vacuum may have deleted files of the snapshots before this commit, unless they are tagged
 */
public record Snapshot(long version, List<Part> parts, Map<String, Long> tags, long horizon) {
    public static final Snapshot EMPTY = new Snapshot(0, List.of(), Map.of(), 0);

    public List<Part> parts(Table table) {
        List<Part> ofTable = new ArrayList<>();
        for (Part part : parts) {
            if (part.table() == table) {
                ofTable.add(part);
            }
        }
        return ofTable;
    }

    public long rows(Table table) {
        return parts(table).stream().mapToLong(Part::rows).sum();
    }

    /** The parts of a table that have rows of any of some runs. */
    public List<Part> parts(Table table, Set<String> runs) {
        List<Part> holding = parts(table);
        holding.removeIf(part -> Collections.disjoint(runs, part.runs()));
        return holding;
    }

    /** The runs that have rows in a table. */
    public Set<String> runs(Table table) {
        Set<String> runs = new HashSet<>();
        for (Part part : parts(table)) {
            runs.addAll(part.runs());
        }
        return runs;
    }

    /** The snapshot after the commits that follow this one. */
    public Snapshot after(List<Commit> commits) {
        Map<String, Part> live = new LinkedHashMap<>();
        for (Part part : parts) {
            live.put(part.path(), part);
        }
        Map<String, Long> named = new TreeMap<>(tags);
        long oldest = horizon;
        for (Commit commit : commits) {
            named.putAll(commit.tags());
            oldest = Math.max(oldest, commit.horizon());
            for (String path : commit.remove()) {
                live.remove(path);
            }
            for (Part part : commit.add()) {
                live.put(part.path(), part);
            }
        }
        named.values().removeAll(List.of(0L));
        return new Snapshot(
                version + commits.size(), List.copyOf(live.values()), Collections.unmodifiableMap(named), oldest);
    }
}
