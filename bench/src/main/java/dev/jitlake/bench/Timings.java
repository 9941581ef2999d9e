package dev.jitlake.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The rounds of one command: wall time around the whole process, and CPU time and peak memory from GNU time. */
final class Timings {
    private final String name;
    private final List<Double> seconds = new ArrayList<>();
    private final List<Double> cpuSeconds = new ArrayList<>();
    private long peakKib;

    Timings(String name) {
        this.name = name;
    }

    /** Runs one more round and returns what it printed on standard output. */
    String run(List<String> command, Path scratch) throws IOException, InterruptedException {
        Path memory = scratch.resolve("memory.txt");
        Path out = scratch.resolve("out.txt");
        Path err = scratch.resolve("err.txt");
        List<String> timed = new ArrayList<>(List.of("/usr/bin/time", "-f", "%M %U %S", "-o", memory.toString()));
        timed.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(timed).redirectOutput(out.toFile()).redirectError(err.toFile());
        long start = System.nanoTime();
        int status = builder.start().waitFor();
        double elapsed = (System.nanoTime() - start) / 1e9;
        if (status != 0) {
            throw new IOException(String.join(" ", command) + " exited with " + status + ":\n" + Files.readString(err));
        }
        String[] usage = Files.readString(memory).strip().split(" ");
        long kib = Long.parseLong(usage[0]);
        cpuSeconds.add(Double.parseDouble(usage[1]) + Double.parseDouble(usage[2]));
        seconds.add(elapsed);
        peakKib = Math.max(peakKib, kib);
        System.err.printf(Locale.ROOT, "%-36s %7.2f s %6d MB%n", name, elapsed, megabytes(kib));
        return Files.readString(out);
    }

    String name() {
        return name;
    }

    double median() {
        return median(seconds);
    }

    double medianCpu() {
        return median(cpuSeconds);
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** The highest of all rounds. */
    long peakMegabytes() {
        return megabytes(peakKib);
    }

    static Timings hungriest(List<Timings> timings) {
        return Collections.max(timings, Comparator.comparingLong(Timings::peakMegabytes));
    }

    private static long megabytes(long kib) {
        return Math.round(kib * 1024 / 1e6);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f s", median());
    }
}
