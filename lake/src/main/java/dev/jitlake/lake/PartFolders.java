package dev.jitlake.lake;

import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Where the parts lie. A table's <em>home</em> holds all of its parts, live or not, and its Delta log. On a store with
 * hard links that is {@code delta/inlines}, which leaves {@code inlines} to the live parts; elsewhere it is {@code
 * inlines}. A part is also looked for in the other of the two, where format 1 or another kind of store put it.
 */
final class PartFolders {
    private static final String DELTA = "delta/";
    private static final Pattern PART_NAME = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\.parquet");

    private final Lake lake;
    private final Storage storage;

    /** What a local lake brought along to a remote store, where asking for each part would take long. */
    private final Map<Table, Set<String>> brought = new ConcurrentHashMap<>();

    PartFolders(Lake lake, Storage storage) {
        this.lake = lake;
        this.storage = storage;
    }

    /** Whether jitlake gave a file its name. Any other file that no commit names is the user's. */
    static boolean isPartName(String name) {
        return PART_NAME.matcher(name).matches();
    }

    String home(Table table) {
        return atHome(table.sqlName());
    }

    /** The folder that is not the home. */
    String other(Table table) {
        return storage.hasLinks() ? table.sqlName() : DELTA + table.sqlName();
    }

    /** Where a part is written, given its path in the log. */
    String atHome(String path) {
        return storage.hasLinks() ? DELTA + path : path;
    }

    /** Both places of a part, the home last. */
    List<String> places(String path) {
        return storage.hasLinks() ? List.of(path, DELTA + path) : List.of(DELTA + path, path);
    }

    /** The place to read a part from. It stays there until a vacuum, whatever is committed meanwhile. */
    String find(Part part) {
        String path = part.path();
        if (!storage.hasLinks()) {
            Set<String> names = brought.computeIfAbsent(part.table(), table -> lake.names(other(table)));
            return names.contains(part.name()) ? DELTA + path : path;
        }
        return exists(DELTA + path) || !exists(path) ? DELTA + path : path;
    }

    boolean exists(String place) {
        try {
            return storage.exists(place);
        } catch (IOException e) {
            throw lake.failure("read", e);
        }
    }

    boolean holdAll(Collection<Part> parts) {
        Map<Table, Set<String>> listed = new EnumMap<>(Table.class);
        return parts.stream()
                .allMatch(part ->
                        listed.computeIfAbsent(part.table(), this::names).contains(part.name()));
    }

    /** The home is listed last, since a part that moves goes there. */
    Set<String> names(Table table) {
        Set<String> names = new HashSet<>(lake.names(other(table)));
        names.addAll(lake.names(home(table)));
        return names;
    }
}
