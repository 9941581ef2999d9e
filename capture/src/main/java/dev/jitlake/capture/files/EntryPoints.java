package dev.jitlake.capture.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Tells apart the programs that one command started, such as a build tool and its forks, which share their target. */
public final class EntryPoints {
    private static final String LABEL = "entry_point";

    private final Map<String, Set<Path>> files = new TreeMap<>();

    /** Takes the files of a process, with the name of its jar, main class or assembly. */
    public void add(String entryPoint, List<Path> ofProcess) {
        files.computeIfAbsent(entryPoint, unused -> new TreeSet<>()).addAll(ofProcess);
    }

    /** If there are several programs, moves the files of each into a labelled folder below the shard's. */
    public void label(Path shard) throws IOException {
        if (files.size() < 2) {
            return;
        }
        int number = 0;
        for (Map.Entry<String, Set<Path>> program : files.entrySet()) {
            Path folder = Files.createDirectory(shard.resolve("program-" + ++number));
            Manifest.add(folder, Manifest.LABELS, Map.of(LABEL, program.getKey()));
            for (Path file : program.getValue()) {
                Files.move(file, folder.resolve(file.getFileName()));
            }
        }
    }
}
