package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Modules;
import dev.jitlake.ingest.trace.Setting;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Walks the paths of an ingest. It opens nothing but manifests. */
final class Discovery {
    private final Path lakeFolder;
    private final Setting given;
    private final Map<String, Source> sources = new TreeMap<>();
    private final Set<Object> foldersEntered = new HashSet<>();

    /** @param given from the command line, which wins over what folders say */
    Discovery(Path lakeFolder, Setting given) {
        this.lakeFolder = lakeFolder;
        this.given = given;
    }

    /** The files, sorted by path. One that cannot be looked at is among them, and fails when it is opened. */
    List<Source> find(List<Path> paths) {
        Map<Path, Setting> ofParents = new HashMap<>();
        for (Path path : paths) {
            Path absolute = path.toAbsolutePath().normalize();
            try {
                BasicFileAttributes attributes = Files.readAttributes(absolute, BasicFileAttributes.class);
                if (attributes.isDirectory()) {
                    enter(absolute, attributes, Setting.NONE);
                } else {
                    Path folder = Objects.requireNonNull(absolute.getParent());
                    add(
                            absolute,
                            attributes,
                            ofParents.computeIfAbsent(
                                    folder,
                                    parent -> manifestIn(parent)
                                            .with(sizeTablesIn(parent))
                                            .with(given)));
                }
            } catch (IOException e) {
                throw new JitlakeException(path + ": " + JitlakeException.causeOf(e), e);
            }
        }
        return List.copyOf(sources.values());
    }

    private void enter(Path folder, BasicFileAttributes attributes, Setting inherited) throws IOException {
        Object key = Objects.requireNonNullElse(attributes.fileKey(), folder);
        if (!foldersEntered.add(key)) {
            return; // A link leads back to a folder above.
        }
        try {
            Set<String> names = new TreeSet<>();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    names.add(entry.getFileName().toString());
                }
            }
            boolean isLake = names.contains("_log") && Lake.isAt(folder);
            if (!isLake && !names.contains(Manifest.IGNORE_MARKER)) {
                Setting setting = names.contains(Manifest.FILE_NAME) ? inherited.with(manifestIn(folder)) : inherited;
                if (names.stream().anyMatch(Modules::isSizeTable)) {
                    setting = setting.with(sizeTablesIn(folder));
                }
                Setting forFiles = setting.with(given);
                for (String name : names) {
                    visit(folder.resolve(name), setting, forFiles);
                }
            }
        } finally {
            foldersEntered.remove(key);
        }
    }

    private void visit(Path path, Setting ofFolder, Setting forFiles) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isDirectory()) {
                add(path, attributes, forFiles);
            } else if (!path.equals(lakeFolder)) {
                enter(
                        path,
                        attributes,
                        ofFolder.with(Manifest.ofFolderName(path.getFileName().toString())));
            }
        } catch (IOException e) {
            sources.putIfAbsent(path.toString(), new Source(path.toString(), null, 0, 0, forFiles, () -> {
                throw e;
            }));
        }
    }

    private void add(Path file, BasicFileAttributes attributes, Setting setting) {
        // Opening a pipe or a device could block for ever, and neither can be read twice.
        Source.Opener opener = attributes.isRegularFile()
                ? () -> Files.newInputStream(file)
                : () -> {
                    throw new IOException("not a regular file; save it to one first");
                };
        long modified = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
        if (!file.getFileName().toString().equals(Manifest.FILE_NAME)) {
            sources.putIfAbsent(
                    file.toString(), new Source(file.toString(), null, attributes.size(), modified, setting, opener));
        }
    }

    /** A file that an earlier ingest read, as it is now. */
    static @Nullable Source again(String path, Setting setting) {
        Discovery discovery = new Discovery(Path.of(""), setting);
        discovery.visit(Path.of(path), Setting.NONE, setting);
        return discovery.sources.get(path);
    }

    private static Setting sizeTablesIn(Path folder) {
        List<Source> tables = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(
                folder, file -> Modules.isSizeTable(file.getFileName().toString()) && Files.isRegularFile(file))) {
            for (Path file : files) {
                tables.add(Objects.requireNonNull(again(file.toString(), Setting.NONE)));
            }
        } catch (IOException e) {
            return Setting.NONE; // A file can be readable in a folder that cannot be listed.
        }
        tables.sort(Comparator.comparing(Source::name));
        return Setting.ofSizeTables(tables);
    }

    private static Setting manifestIn(Path folder) {
        Path file = folder.resolve(Manifest.FILE_NAME);
        try (InputStream in = Files.newInputStream(file)) {
            return Manifest.read(in, file.toString(), folder);
        } catch (NoSuchFileException e) {
            return Setting.NONE;
        } catch (IOException e) {
            throw new JitlakeException(file + ": " + JitlakeException.causeOf(e), e);
        }
    }
}
