package dev.jitlake.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** The process that an ingest is held against: it finds the same files and merely reads them. */
public final class Baseline {
    private record Trace(Path path, long bytes) {}

    private Baseline() {}

    /** The command for a JVM with default flags. */
    static List<String> command(Format format, Path folder, int threads) {
        return List.of(
                String.join(File.separator, System.getProperty("java.home"), "bin", "java"),
                "-cp",
                System.getProperty("java.class.path"),
                Baseline.class.getName(),
                format.name(),
                folder.toString(),
                Integer.toString(threads));
    }

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Format format = Format.valueOf(args[0]);
        ExecutorService pool = Executors.newFixedThreadPool(Integer.parseInt(args[2]));
        try (Stream<Path> tree = Files.walk(Path.of(args[1]))) {
            // Largest first, so that no thread is left alone with a large file at the end.
            List<Future<Long>> counts = tree.filter(format::matches)
                    .map(file -> new Trace(file, file.toFile().length()))
                    .sorted(Comparator.comparingLong(Trace::bytes).reversed())
                    .map(trace -> pool.submit(() -> format.readBare(trace.path())))
                    .toList();
            long total = 0;
            for (Future<Long> count : counts) {
                total += count.get();
            }
            System.out.println(total);
        } finally {
            pool.shutdownNow();
        }
    }
}
