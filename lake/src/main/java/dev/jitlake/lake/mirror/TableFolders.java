package dev.jitlake.lake.mirror;

import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.lake.storage.Storage;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The tables' folders of a local lake, which hold a hard link to each live part and to no other, for the readers that
 * take a folder for a table. On a store without links there is nothing to do.
 */
final class TableFolders {
    private static final Pattern EMPTY = Pattern.compile("empty-[0-9]+\\.parquet");

    private final Storage storage;
    private final PartFolders homes;

    TableFolders(PartFolders homes) {
        this.storage = homes.storage();
        this.homes = homes;
    }

    Map<Table, Set<String>> list() {
        Map<Table, Set<String>> linked = new EnumMap<>(Table.class);
        if (storage.hasLinks()) {
            for (Table table : Table.values()) {
                linked.put(table, homes.names(table.sqlName()));
            }
        }
        return linked;
    }

    /**
     * Links and unlinks, and tells whether it changed anything.
     *
     * @param listed from before the snapshot was read, so that a link which the snapshot lacks is not a later commit's
     */
    boolean follow(Map<Table, Set<String>> listed, Snapshot snapshot) throws IOException {
        boolean changed = false;
        for (Map.Entry<Table, Set<String>> folder : listed.entrySet()) {
            changed |= follow(folder.getKey(), folder.getValue(), snapshot.parts(folder.getKey()));
        }
        return changed;
    }

    /** It unlinks first, so that a reader or a kill in between may find rows missing, but none twice. */
    private boolean follow(Table table, Set<String> listed, List<Part> parts) throws IOException {
        Set<String> live = new HashSet<>();
        parts.forEach(part -> live.add(part.name()));
        if (parts.isEmpty()) {
            live.add(emptyFile(table, listed));
        }
        boolean changed = false;
        for (String name : listed) {
            if (PartFolders.isPartName(name) || EMPTY.matcher(name).matches()) {
                String path = table.sqlName() + "/" + name;
                if (!storage.exists(homes.atHome(path))) {
                    link(path, homes.atHome(path));
                }
                if (!live.contains(name)) {
                    storage.delete(path);
                    changed = true;
                }
            }
        }
        live.removeAll(listed);
        for (String name : live) {
            String path = table.sqlName() + "/" + name;
            changed |= link(homes.atHome(path), path);
        }
        return changed;
    }

    /** Names the file of a table without rows, whose folder DuckDB and Polars would refuse if it had no file. */
    private String emptyFile(Table table, Set<String> listed) throws IOException {
        String name = "empty-" + table.columns().size() + ".parquet";
        if (!listed.contains(name)) {
            storage.publishDerived(homes.home(table) + "/" + name, PartWriter.withoutRows(table));
        }
        return name;
    }

    private boolean link(String existing, String path) throws IOException {
        try {
            storage.link(existing, path);
            return true;
        } catch (FileAlreadyExistsException | NoSuchFileException e) {
            return false; // Another command was first, or the part is lost, which a query and verify report.
        }
    }

    /** What is wrong with the live parts' copies, which only other readers see. */
    List<String> damagedCopies(Snapshot snapshot) {
        List<String> problems = new ArrayList<>();
        for (Part part : copied(snapshot)) {
            try {
                homes.check(part, part.path());
            } catch (JitlakeException e) {
                if (homes.exists(part.path())) {
                    problems.add(e.getMessage() + "; 'jitlake lake vacuum' replaces this copy");
                }
            }
        }
        return problems;
    }

    /** Keeps one sound file of each pair of copies. The next {@link #follow} links it to both places. */
    void dropCopies(Snapshot snapshot) throws IOException {
        for (Part part : copied(snapshot)) {
            String home = homes.atHome(part.path());
            if (isSound(part, home)) {
                storage.delete(part.path());
            } else if (isSound(part, part.path())) {
                storage.delete(home);
            }
        }
    }

    private boolean isSound(Part part, String place) {
        try {
            homes.check(part, place);
            return true;
        } catch (JitlakeException e) {
            return false;
        }
    }

    /** The live parts whose two names have become two files, as {@code cp -r} and {@code rsync} make them. */
    private List<Part> copied(Snapshot snapshot) {
        List<Part> copied = new ArrayList<>();
        for (Part part : storage.hasLinks() ? snapshot.parts() : List.<Part>of()) {
            try {
                if (!storage.isSameFile(part.path(), homes.atHome(part.path()))) {
                    copied.add(part);
                }
            } catch (NoSuchFileException e) {
                // There is only one.
            } catch (IOException e) {
                throw storage.failure("read", e);
            }
        }
        return copied;
    }
}
