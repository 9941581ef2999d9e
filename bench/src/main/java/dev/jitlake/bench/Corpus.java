package dev.jitlake.bench;

import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folder that {@code bench/make-corpus} fills, and the parts of it that are timed. */
final class Corpus {
    private static final String MANIFEST = "jitlake-manifest.json";
    private static final Comparator<Path> BY_SIZE =
            Comparator.comparingLong(file -> file.toFile().length());

    private final Path root;
    private final Traces all;

    /** A folder to ingest, and the trace files in it. */
    record Traces(Path folder, List<Path> files) {
        static Traces in(Path folder) throws IOException {
            return in(folder, file -> Stream.of(Format.values()).anyMatch(format -> format.matches(file)));
        }

        static Traces in(Path folder, Predicate<Path> isTrace) throws IOException {
            try (Stream<Path> tree = Files.walk(folder)) {
                List<Path> files = tree.filter(isTrace).sorted().toList();
                if (files.isEmpty()) {
                    throw new IOException(folder + " holds no trace");
                }
                return new Traces(folder, files);
            }
        }

        long bytes() {
            return bytesOf(files);
        }

        /** Reads every file once, so that no timed process waits for the disk. */
        Traces cached() throws IOException {
            for (Path file : files) {
                try (InputStream in = Files.newInputStream(file)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
            return this;
        }

        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT, "%,d file%s, %,.0f MB", files.size(), files.size() == 1 ? "" : "s", bytes() / 1e6);
        }
    }

    Corpus(Path root) throws IOException {
        this.root = root;
        all = Traces.in(root.resolve("corpus"));
    }

    Traces all() {
        return all;
    }

    /** A real log, or a synthetic recording of 2 GB that is made on first use. */
    Traces huge(Format format) throws IOException {
        if (format == Format.LOGS) {
            return Traces.in(root.resolve("huge"));
        }
        Path folder = Files.createDirectories(root.resolve("views/huge-recording"));
        Path file = folder.resolve("synthetic.jfr");
        if (!Files.exists(file)) {
            Path real = Collections.max(
                    Traces.in(all.folder().resolve("bulk-c1-jfr")).files(), BY_SIZE);
            Files.copy(real.resolveSibling(MANIFEST), folder.resolve(MANIFEST), StandardCopyOption.REPLACE_EXISTING);
            Path unfinished = folder.resolve("unfinished");
            SyntheticRecording.make(real, unfinished, 2_000_000_000);
            Files.move(unfinished, file);
        }
        return Traces.in(folder);
    }

    /** Some hundreds, with about 1,100 inline decisions on average. */
    List<Path> smallLogs() throws IOException {
        return Traces.in(all.folder().resolve("bulk-c1-small")).files().stream()
                .filter(log -> log.toFile().length() < 1_000_000)
                .toList();
    }

    Traces only(Format format) throws IOException {
        return view(
                format.rowName(), all.files().stream().filter(format::matches).toList());
    }

    /** Empty where there was no .NET to record them. */
    Optional<Traces> nettraces() throws IOException {
        Path folder = root.resolve("dotnet");
        return Files.exists(folder.resolve("jitlake-done"))
                ? Optional.of(Traces.in(folder, file -> file.toString().endsWith(".nettrace")))
                : Optional.empty();
    }

    /**
     * Logs of as many bytes as some other traces, and never more. Large ones come first, which the scan reads fastest,
     * but none that is larger than the largest trace, so that its threads are no worse balanced.
     */
    Traces logsAsLargeAs(Traces others) throws IOException {
        long largest = Files.size(others.files().stream().max(BY_SIZE).orElseThrow());
        long room = others.bytes();
        List<Path> chosen = new ArrayList<>();
        for (Path log : all.files().stream()
                .filter(Format.LOGS::matches)
                .sorted(BY_SIZE.reversed())
                .toList()) {
            if (Files.size(log) <= Math.min(room, largest)) {
                chosen.add(log);
                room -= Files.size(log);
            }
        }
        return view("logs-for-" + others.folder().getFileName(), chosen);
    }

    Traces smallestFile() throws IOException {
        return view("one", all.files().stream().sorted(BY_SIZE).limit(1).toList());
    }

    /** Of each capture's runs, in the order of their size, the middle one of every ten. */
    Traces tenth() throws IOException {
        List<Path> chosen = new ArrayList<>();
        for (Path capture : Folders.list(all.folder())) {
            Map<Path, List<Path>> byFolder = all.files().stream()
                    .filter(file -> file.startsWith(capture))
                    .collect(Collectors.groupingBy(Path::getParent, TreeMap::new, Collectors.toList()));
            List<List<Path>> runs = byFolder.values().stream()
                    .sorted(Comparator.comparingLong(Corpus::bytesOf))
                    .toList();
            for (int run = 5; run < runs.size(); run += 10) {
                chosen.addAll(runs.get(run));
            }
        }
        return view("tenth", chosen);
    }

    /** Hard links to these files and to the manifests that apply to them. */
    private Traces view(String name, List<Path> files) throws IOException {
        Path view = root.resolve("views").resolve(name);
        Folders.delete(view);
        for (Path file : files) {
            link(file, view);
            for (Path folder = file.getParent();
                    folder != null && folder.startsWith(all.folder());
                    folder = folder.getParent()) {
                link(folder.resolve(MANIFEST), view);
            }
        }
        return Traces.in(view);
    }

    private void link(Path file, Path view) throws IOException {
        Path link = view.resolve(all.folder().relativize(file));
        if (Files.exists(file) && !Files.exists(link)) {
            Files.createDirectories(link.getParent());
            Files.createLink(link, file);
        }
    }

    /** The tables' folders hold only links. */
    static long bytesOfLake(Path lake) throws IOException {
        try (Stream<Path> tree = Files.walk(lake)) {
            return bytesOf(tree.filter(Files::isRegularFile)
                    .filter(file -> lake.relativize(file).toString().matches("(_|delta/).*"))
                    .toList());
        }
    }

    static long bytesOf(List<Path> files) {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }
}
