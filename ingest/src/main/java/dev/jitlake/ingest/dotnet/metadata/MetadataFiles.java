package dev.jitlake.ingest.dotnet.metadata;

import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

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
        private final Map<String, SoftReference<T>> values = new LinkedHashMap<>(16, 0.75f, true);
        private final int capacity;

        Recent(int capacity) {
            this.capacity = capacity;
        }

        /** Two threads may both read a file, which is cheaper than one waiting for all of the other's files. */
        T get(String key, Reading<T> reading) throws IOException {
            T value;
            synchronized (this) {
                SoftReference<T> kept = values.get(key);
                value = kept == null ? null : kept.get();
            }
            if (value == null) {
                value = reading.read();
                synchronized (this) {
                    values.put(key, new SoftReference<>(value));
                    if (values.size() > capacity) {
                        values.remove(values.keySet().iterator().next());
                    }
                }
            }
            return value;
        }
    }

    public SizeTable table(Source source) throws IOException {
        return tables.get(source.name(), () -> SizeTable.read(source));
    }

    /** The builds for one trace. Each file that cannot be used gives a remark. */
    public Builds open(Modules modules, Consumer<String> remarks) {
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
        try {
            Files.walkFileTree(
                    Path.of(folder), Set.of(FileVisitOption.FOLLOW_LINKS), MAX_FOLDER_DEPTH, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            String name = String.valueOf(file.getFileName());
                            if (attributes.isRegularFile() && (name.endsWith(".dll") || name.endsWith(".exe"))) {
                                files.computeIfAbsent(name, unused -> new TreeSet<>())
                                        .add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException e) {
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw new JitlakeException(folder + ": " + JitlakeException.causeOf(e), e);
        }
        return files;
    }
}
