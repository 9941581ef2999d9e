package dev.jitlake.lake;

import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The lake as of one commit.
 *
 * @param version the commit's number; 0 before the first
 * @param parts the live files, oldest first
 */
public record Snapshot(long version, List<Part> parts) {
    static final Snapshot EMPTY = new Snapshot(0, List.of());

    public List<Part> parts(Table table) {
        List<Part> ofTable = new ArrayList<>();
        for (Part part : parts) {
            if (part.table() == table) {
                ofTable.add(part);
            }
        }
        return ofTable;
    }

    /** The snapshot after the commits that follow this one. */
    public Snapshot after(List<Commit> commits) {
        Map<String, Part> live = new LinkedHashMap<>();
        for (Part part : parts) {
            live.put(part.path(), part);
        }
        for (Commit commit : commits) {
            for (String path : commit.remove()) {
                live.remove(path);
            }
            for (Part part : commit.add()) {
                live.put(part.path(), part);
            }
        }
        return new Snapshot(version + commits.size(), List.copyOf(live.values()));
    }
}
