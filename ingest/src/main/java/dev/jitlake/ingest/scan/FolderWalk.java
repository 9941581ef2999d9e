package dev.jitlake.ingest.scan;

import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.scan.Stores.Child;
import dev.jitlake.ingest.scan.Stores.Entry;
import dev.jitlake.ingest.scan.Stores.Kind;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lists one folder of an ingest. It opens nothing but manifests.
 *
 * @param given from the command line, which wins over what folders say
 */
public record FolderWalk(Stores stores, String lakeFolder, Setting given) implements Serializable {
    /**
     * A folder to enter.
     *
     * @param origin the position of the ingested path that it lies below
     * @param keys its own and those of the folders above
     */
    public record Folder(int origin, String location, Setting inherited, List<String> keys) implements Serializable {}

    public record Listing(int origin, List<Source> files, List<Folder> folders) implements Serializable {}

    private record Stored(Stores stores, String location) implements Source.Opener, Serializable {
        @Override
        public InputStream open() throws IOException {
            return stores.open(location);
        }
    }

    public Listing list(Folder folder) {
        Listing listing = new Listing(folder.origin, new ArrayList<>(), new ArrayList<>());
        List<Child> children;
        try {
            children = stores.list(folder.location);
        } catch (IOException e) {
            if (folder.keys.size() == 1) {
                throw new JitlakeException(folder.location + ": " + JitlakeException.causeOf(e), e);
            }
            listing.files.add(unreadable(folder.location, given, e));
            return listing;
        }
        String prefix = folder.location.endsWith("/") ? folder.location : folder.location + "/";
        if (has(children, Manifest.IGNORE_MARKER) || (has(children, "_log") && isLake(folder.location))) {
            return listing;
        }
        Setting setting = folder.inherited
                .with(has(children, Manifest.FILE_NAME) ? manifestIn(prefix) : Setting.NONE)
                .with(sizeTablesAmong(children, prefix));
        Setting forFiles = setting.with(given);
        Map<String, Setting> ofTargets = new HashMap<>();
        for (Child child : children) {
            if (Manifest.isBookkeeping(child.name())) {
                continue;
            }
            try {
                Entry entry = child.describe();
                Setting own = child.isLink() ? ofTarget(entry, ofTargets).with(setting) : setting;
                if (entry.kind() != Kind.FOLDER) {
                    add(entry, own.equals(setting) ? forFiles : own.with(given), listing.files);
                } else if (!entry.location().equals(lakeFolder) && !folder.keys.contains(entry.key())) {
                    List<String> keys = new ArrayList<>(folder.keys); // A link may lead back to a folder above.
                    keys.add(entry.key());
                    listing.folders.add(new Folder(
                            folder.origin, entry.location(), own.with(Manifest.ofFolderName(child.name())), keys));
                }
            } catch (IOException e) {
                listing.files.add(unreadable(prefix + child.name(), forFiles, e));
            }
        }
        return listing;
    }

    void add(Entry file, Setting setting, List<Source> files) {
        if (!file.location().endsWith("/" + Manifest.FILE_NAME)) {
            files.add(sourceOf(stores, file, setting));
        }
    }

    /** What a folder and all above it say. So a file has the same labels whichever of them is ingested, as after a glob. */
    Setting within(String prefix) {
        Setting setting = Setting.NONE;
        int root = prefix.contains("://") ? prefix.indexOf("://") + "://".length() : 0;
        for (int end = prefix.indexOf('/', root); end >= 0; end = prefix.indexOf('/', end + 1)) {
            setting = setting.with(ofName(prefix.substring(0, end)));
            try {
                setting = setting.with(manifestIn(prefix.substring(0, end + 1)));
            } catch (JitlakeException e) {
                // A store may let a user read only a part of it.
                if (end + 1 == prefix.length() || !(e.getCause() instanceof AccessDeniedException)) {
                    throw e;
                }
            }
        }
        try {
            return setting.with(sizeTablesAmong(stores.list(prefix), prefix));
        } catch (IOException e) {
            return setting; // A file can be readable in a folder that cannot be listed.
        }
    }

    static Setting ofName(String folder) {
        return Manifest.ofFolderName(folder.substring(folder.lastIndexOf('/') + 1));
    }

    /** What is said of the place that a link leads to; nothing if there is no link on the way. */
    Setting ofTarget(Entry entry, Map<String, Setting> ofFolders) throws IOException {
        String target = stores.resolve(entry.location());
        return target.equals(entry.location())
                ? Setting.NONE
                : ofFolders.computeIfAbsent(
                        entry.kind() == Kind.FOLDER ? target + "/" : Source.folderOf(target), this::within);
    }

    /** A file that an earlier ingest read, as it is now; null if it is gone. */
    public static @Nullable Source again(Stores stores, String location, Setting setting) {
        try {
            Entry entry = stores.describe(location);
            return entry.kind() == Kind.FILE ? sourceOf(stores, entry, setting) : null;
        } catch (IOException e) {
            return null;
        }
    }

    private static Source sourceOf(Stores stores, Entry file, Setting setting) {
        // Opening a pipe or a device could block for ever, and neither can be read twice.
        Source.Opener opener = file.kind() == Kind.FILE
                ? new Stored(stores, file.location())
                : new Source.Unreadable("not a regular file; save it to one first");
        return new Source(file.location(), null, file.bytes(), file.modifiedNs(), setting, opener);
    }

    private static Source unreadable(String location, Setting setting, IOException e) {
        return new Source(location, null, 0, 0, setting, new Source.Unreadable(JitlakeException.causeOf(e)));
    }

    private static boolean has(List<Child> children, String name) {
        return children.stream().anyMatch(child -> child.name().equals(name));
    }

    private boolean isLake(String location) {
        return stores.lake(location).exists();
    }

    private Setting sizeTablesAmong(List<Child> children, String prefix) {
        List<Source> tables = new ArrayList<>();
        for (Child child : children) {
            Source table =
                    Modules.isSizeTable(child.name()) ? again(stores, prefix + child.name(), Setting.NONE) : null;
            if (table != null) {
                tables.add(table);
            }
        }
        tables.sort(Comparator.comparing(Source::name));
        return Setting.ofSizeTables(tables);
    }

    private Setting manifestIn(String prefix) {
        String file = prefix + Manifest.FILE_NAME;
        try (InputStream in = stores.open(file)) {
            return Manifest.read(in, file, Path.of(prefix));
        } catch (NoSuchFileException e) {
            return Setting.NONE;
        } catch (IOException e) {
            throw new JitlakeException(file + ": " + JitlakeException.causeOf(e), e);
        }
    }
}
