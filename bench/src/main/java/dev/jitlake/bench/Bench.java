package dev.jitlake.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.jitlake.bench.Measures.Row;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The program behind {@code bench/run}. */
@Command(
        name = "bench/run",
        description =
                "Records the corpus if it is missing, then prints the performance table. Needs Linux and GNU time.")
public final class Bench implements Callable<Integer> {
    private final Path home = Path.of(System.getProperty("jitlake.home"));

    @Spec
    CommandSpec spec;

    @Option(names = "--corpus", paramLabel = "DIR", description = "Default: .tools/bench-corpus in the checkout.")
    Path folder = home.resolve(".tools/bench-corpus");

    @Option(
            names = "--rows",
            paramLabel = "ROW",
            split = ",",
            description =
                    "Of logs, jfr, nettrace, scaling, again, memory, size, history, jobs, spark and planning. Default: all.")
    List<String> wanted = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", description = "Times are the median of N rounds. Default: 3.")
    int rounds = 3;

    @Option(names = "--threads", paramLabel = "N", description = "For ingest and baseline alike. Default: all cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private interface Measure {
        List<Row> of(Measures measures) throws IOException, InterruptedException;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Measure> selected = select();
        Path jitlake = home.resolve("jitlake");
        // The launcher builds on first use, which must not be timed.
        prepare(jitlake.toString(), "--help");
        prepare(home.resolve("bench/make-corpus").toString(), folder.toString());

        Corpus corpus = new Corpus(folder.toAbsolutePath());
        Path scratch = Files.createDirectories(folder.toAbsolutePath().resolve("scratch"));
        Measures measures = new Measures(jitlake, corpus, scratch, rounds, threads);
        List<Row> rows = new ArrayList<>();
        for (Measure measure : selected) {
            rows.addAll(measure.of(measures));
        }
        print(rows, corpus);
        return 0;
    }

    private List<Measure> select() {
        Map<String, Measure> known = new LinkedHashMap<>();
        for (Format format : Format.values()) {
            known.put(format.rowName(), measures -> measures.speed(format));
        }
        known.put("nettrace", Measures::nettrace);
        known.put("scaling", Measures::scaling);
        known.put("again", Measures::again);
        known.put("memory", Measures::memory);
        known.put("size", Measures::size);
        known.put("history", Measures::history);
        known.put("jobs", Measures::jobs);
        known.put("spark", Measures::spark);
        known.put("planning", Measures::planning);
        if (!known.keySet().containsAll(wanted) || rounds < 1 || threads < 1) {
            throw new ParameterException(
                    spec.commandLine(), "--rows takes " + known.keySet() + "; --rounds and --threads at least 1");
        }
        if (!wanted.isEmpty()) {
            known.keySet().retainAll(wanted);
        }
        return List.copyOf(known.values());
    }

    private static void prepare(String... command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).inheritIO().redirectOutput(ProcessBuilder.Redirect.DISCARD);
        if (builder.start().waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed");
        }
    }

    private void print(List<Row> rows, Corpus corpus) throws IOException {
        System.out.println("| Measure | Measured | From |");
        System.out.println("|---|--:|---|");
        for (Row row : rows) {
            System.out.printf("| %s | %s | %s |%n", row.measure(), row.measured(), row.detail());
        }
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        System.out.printf(
                Locale.ROOT,
                "%nCorpus: %s, in the page cache. Whole processes on %d threads, median of %d rounds.%n"
                        + "%s, %d cores, %.0f GiB; %s; Java %s.%n",
                corpus.all(),
                threads,
                rounds,
                processor,
                system.getAvailableProcessors(),
                system.getTotalMemorySize() / (double) (1L << 30),
                system.getName(),
                Runtime.version());
    }
}
