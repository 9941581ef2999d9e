package dev.jitlake.ingest.dotnet.metadata;

import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** The tables and assemblies of one ingest. Many traces share them, so the latest are kept while memory allows. */
public final class MetadataFiles {
    private static final int MAX_FOLDER_DEPTH = 8;

    private final Recent<SizeTable> tables = new Recent<>(32);
    private final Recent<Assembly> assemblies = new Recent<>(512);
    private final Map<String, Map<String, Set<Path>>> filesByFolder = new ConcurrentHashMap<>();

    @FunctionalInterface
    private interface Reading<T> {
        T read() throws IOException;
    }

    private static final class Recent<T> {
        private final Map<String, SoftReference<T>> values;

        Recent(int capacity) {
            values = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<String, SoftReference<T>> eldest) {
                    return size() > capacity;
                }
            });
        }

        /** Two threads may both read a file, which is cheaper than one waiting for all of the other's files. */
        T get(String key, Reading<T> reading) throws IOException {
            SoftReference<T> kept = values.get(key);
            T value = kept == null ? null : kept.get();
            if (value == null) {
                value = reading.read();
                values.put(key, new SoftReference<>(value));
            }
            return value;
        }
    }

    public SizeTable table(Source source) throws IOException {
        return tables.get(source.name(), () -> SizeTable.read(source));
    }

    /** The builds for one trace, by a module's file name. Each file that cannot be used gives a remark. */
    public Function<String, List<Build>> open(Modules modules, Consumer<String> remarks) {
        Map<String, SizeTable> opened = new LinkedHashMap<>();
        for (Source source : modules.sizeTables()) {
            try {
                SizeTable table = table(source);
                opened.put(source.name(), table);
                if (table.isCutShort()) {
                    remarks.accept(source.fileName() + " is cut short");
                }
            } catch (IOException e) {
                remarks.accept("no IL sizes from " + source.fileName() + ": " + JitlakeException.causeOf(e));
            }
        }
        return fileName -> {
            List<Build> builds = new ArrayList<>();
            for (String folder : modules.assemblies()) {
                for (Path file : filesByFolder
                        .computeIfAbsent(folder, MetadataFiles::list)
                        .getOrDefault(fileName, Set.of())) {
                    try {
                        Assembly assembly = assemblies.get(file.toString(), () -> Assembly.read(file));
                        builds.add(new Build(assembly, Build.Kind.ASSEMBLY, String.valueOf(file.getParent())));
                    } catch (IOException e) {
                        remarks.accept("no IL sizes from " + file + ": " + JitlakeException.causeOf(e));
                    }
                }
            }
            opened.forEach((name, table) -> {
                ModuleDef module = table.module(fileName);
                if (module != null) {
                    builds.add(new Build(module, Build.Kind.TABLE, name));
                }
            });
            return builds;
        };
    }

    /** The assemblies in a folder and below it, by file name. What cannot be listed has none. */
    private static Map<String, Set<Path>> list(String folder) {
        Map<String, Set<Path>> files = new HashMap<>();
        FileVisitor<Path> visitor = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String name = String.valueOf(file.getFileName());
                if (attributes.isRegularFile() && (name.endsWith(".dll") || name.endsWith(".exe"))) {
                    files.computeIfAbsent(name, unused -> new TreeSet<>()).add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        };
        try {
            Files.walkFileTree(Path.of(folder), Set.of(FileVisitOption.FOLLOW_LINKS), MAX_FOLDER_DEPTH, visitor);
        } catch (IOException e) {
            throw new JitlakeException(folder + ": " + JitlakeException.causeOf(e), e);
        }
        return files;
    }
}
