package dev.jitlake.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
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
                    "Of logs, jfr, nettrace, threads, scaling, again, memory, jobs, size, history, spark, planning and scale. Default: all but scale.")
    List<Measure> wanted = new ArrayList<>();

    @Option(names = "--files", paramLabel = "N", description = "The size of the corpus for scale. Default: 100000.")
    int files = 100_000;

    @Option(names = "--rounds", paramLabel = "N", description = "Times are the median of N rounds. Default: 3.")
    int rounds = 3;

    @Option(names = "--threads", paramLabel = "N", description = "For ingest and baseline alike. Default: all cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    enum Measure {
        LOGS,
        JFR,
        NETTRACE,
        THREADS,
        SCALING,
        AGAIN,
        MEMORY,
        JOBS,
        SIZE,
        HISTORY,
        SPARK,
        PLANNING,
        SCALE
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rounds < 1 || threads < 1 || files < 10) {
            throw new ParameterException(spec.commandLine(), "--rounds and --threads take at least 1, and --files 10");
        }
        Path jitlake = home.resolve("jitlake");
        // The launcher builds on first use, which must not be timed.
        prepare(jitlake.toString(), "--help");
        prepare(home.resolve("bench/make-corpus").toString(), folder.toString());

        Corpus corpus = new Corpus(folder.toAbsolutePath());
        Path scratch = Files.createDirectories(folder.toAbsolutePath().resolve("scratch"));
        Rig rig = new Rig(jitlake, scratch, rounds, threads);
        IngestRows ingest = new IngestRows(rig, corpus);
        List<Row> rows = new ArrayList<>();
        for (Measure measure :
                wanted.isEmpty() ? EnumSet.range(Measure.LOGS, Measure.PLANNING) : EnumSet.copyOf(wanted)) {
            rows.addAll(
                    switch (measure) {
                        case LOGS -> ingest.speed(Format.LOGS);
                        case JFR -> ingest.speed(Format.JFR);
                        case NETTRACE -> ingest.nettrace();
                        case THREADS -> ingest.threads();
                        case SCALING -> ingest.scaling();
                        case AGAIN -> ingest.again();
                        case MEMORY -> ingest.memory();
                        case JOBS -> new QueryRows(rig, corpus).jobs();
                        case SIZE -> ingest.size();
                        case HISTORY -> new QueryRows(rig, corpus).history();
                        case SPARK -> new SparkRows(rig, corpus).spark();
                        case PLANNING -> new SparkRows(rig, corpus).planning();
                        case SCALE -> new ScaleRows(rig, corpus, files).scale();
                    });
        }
        print(rows, corpus);
        return 0;
    }

    private static void prepare(String... command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).inheritIO().redirectOutput(ProcessBuilder.Redirect.DISCARD);
        if (builder.start().waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed");
        }
    }

    private void print(List<Row> rows, Corpus corpus) throws IOException {
        System.out.println("| Measure | Measured | Must reach (goal) | From |");
        System.out.println("|---|--:|--:|---|");
        for (Row row : rows) {
            System.out.printf("| %s | %s | %s | %s |%n", row.measure(), row.measured(), row.target(), row.detail());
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
