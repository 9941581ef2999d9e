package dev.jitlake.bench;

import dev.jitlake.bench.Corpus.Traces;
import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of the table. Each runs its commands by turns, so that a machine's drift falls on all of them alike. */
final class Measures {
    private static final String BARE_SCAN = "SELECT reason, count(*) FROM inlines GROUP BY reason";

    /** For the local engine, and for Spark, whose drivers get this much by default. */
    private static final List<String> PLANNING_HEAPS = List.of("600m", "1g");

    private final Path jitlake;
    private final Corpus corpus;
    private final Path scratch;
    private final int rounds;
    private final int threads;
    private final Map<Format, Traces> byFormat = new EnumMap<>(Format.class);
    private final Map<Traces, Path> lakes = new HashMap<>();
    private final List<Timings> ingests = new ArrayList<>();

    record Row(String measure, String measured, String detail) {}

    Measures(Path jitlake, Corpus corpus, Path scratch, int rounds, int threads) {
        this.jitlake = jitlake;
        this.corpus = corpus;
        this.scratch = scratch;
        this.rounds = rounds;
        this.threads = threads;
    }

    List<Row> speed(Format format) throws IOException, InterruptedException {
        Traces traces = only(format).cached();
        String measure = format.title + ": full ingest, commit included, over " + format.baseline;
        return overBaseline(measure, format.rowName(), traces, format, traces);
    }

    /** The JDK has no reader of nettrace, so the yardstick is that of the logs. */
    List<Row> nettrace() throws IOException, InterruptedException {
        String measure =
                "nettrace: full ingest, commit included, over " + Format.LOGS.baseline + " of as many bytes of log";
        Traces traces = corpus.nettraces().orElse(null);
        if (traces == null) {
            return List.of(new Row(measure, "skipped", "there is no .NET to record the traces"));
        }
        Traces logs = corpus.logsAsLargeAs(traces.cached()).cached();
        return overBaseline(measure, "nettrace", traces, Format.LOGS, logs);
    }

    /** An ingest of some traces over the bare reading of the same ones, or of others. */
    private List<Row> overBaseline(String measure, String name, Traces traces, Format format, Traces bare)
            throws IOException, InterruptedException {
        Timings baseline = new Timings(name + ": baseline");
        Timings ingest = firstIngest(name);
        for (int round = 0; round < rounds; round++) {
            baseline.run(Baseline.command(format, bare.folder(), threads), scratch);
            ingestAnew(traces, ingest);
        }
        String detail = bare.equals(traces)
                ? text("%s over %s; %s", ingest, baseline, traces)
                : text("%s (%s) over %s (%s)", ingest, traces, baseline, bare);
        return List.of(new Row(measure, text("%.2fx", ingest.median() / baseline.median()), detail));
    }

    List<Row> scaling() throws IOException, InterruptedException {
        Traces all = corpus.all().cached();
        Traces tenth = corpus.tenth();
        Timings small = firstIngest("tenth");
        Timings large = firstIngest("corpus");
        for (int round = 0; round < rounds; round++) {
            ingestAnew(tenth, small);
            ingestAnew(all, large);
        }
        return List.of(new Row(
                "Time for 10 times the files",
                text("%.1fx", large.median() / small.median()),
                text("%s (%s) over %s (%s)", large, all, small, tenth)));
    }

    List<Row> again() throws IOException, InterruptedException {
        Traces all = corpus.all().cached();
        Traces one = corpus.smallestFile();
        Timings first = firstIngest("corpus");
        Timings again = new Timings("corpus: ingest again");
        Timings startUp = new Timings("one file: ingest again");
        Path lakeOfOne = lakeOf(one);
        for (int round = 0; round < rounds; round++) {
            Path lake = ingestAnew(all, first);
            again.run(ingest(all, lake), scratch);
            startUp.run(ingest(one, lakeOfOne), scratch);
        }
        return List.of(new Row(
                "Ingest again with nothing changed, over the first ingest, both less start-up",
                text("%.1f%%", 100 * (again.median() - startUp.median()) / (first.median() - startUp.median())),
                text("%s over %s; start-up %s", again, first, startUp)));
    }

    /** Takes in the ingests of the rows measured before it. */
    List<Row> memory() throws IOException, InterruptedException {
        Traces huge = corpus.hugeLog().cached();
        Timings ofCorpus = firstIngest("corpus");
        Timings ofHuge = new Timings("huge log: ingest");
        for (int round = 0; round < rounds; round++) {
            ingestAnew(corpus.all(), ofCorpus);
            ingestAnew(huge, ofHuge);
        }
        Timings worst = ingests.stream()
                .max(Comparator.comparingLong(Timings::peakMegabytes))
                .orElseThrow();
        return List.of(
                new Row(
                        "Peak resident memory, any corpus",
                        worst.peakMegabytes() + " MB",
                        "the highest of all rounds, in " + worst.name()),
                new Row(
                        "Peak resident memory, one 1 GB log",
                        ofHuge.peakMegabytes() + " MB",
                        text("%s; %s", ofHuge, huge)));
    }

    List<Row> size() throws IOException, InterruptedException {
        List<Row> rows = new ArrayList<>();
        for (Format format : Format.values()) {
            Traces traces = only(format);
            Path lake = lakeOf(traces);
            try (Stream<Path> tree = Files.walk(lake)) {
                // The tables' folders hold only links.
                long bytes = Corpus.bytesOf(tree.filter(Files::isRegularFile)
                        .filter(file -> lake.relativize(file).toString().matches("(_|delta/).*"))
                        .toList());
                rows.add(new Row(
                        format.title + ": lake size over raw size",
                        text("1/%.1f", (double) traces.bytes() / bytes),
                        text("%.1f MB for %s", bytes / 1e6, traces)));
            }
        }
        return rows;
    }

    List<Row> history() throws IOException, InterruptedException {
        Map<Timings, Path> byName = new LinkedHashMap<>();
        Timings young = new Timings("10 commits");
        List<Timings> old = List.of(new Timings("compacted every 100"), new Timings("never compacted"));
        byName.put(young, LongHistory.lake(scratch, 10, 0));
        byName.put(old.get(0), LongHistory.lake(scratch, LongHistory.COMMITS, 100));
        byName.put(old.get(1), LongHistory.lake(scratch, LongHistory.COMMITS, 0));
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<Timings, Path> lake : byName.entrySet()) {
                lake.getKey()
                        .run(jitlake("lake", "status", "--lake", lake.getValue().toString()), scratch);
            }
        }
        return old.stream()
                .map(timings -> new Row(
                        text("Opening a lake of %,d commits, %s, over one of 10", LongHistory.COMMITS, timings.name()),
                        text("%.2fx", timings.median() / young.median()),
                        text("`lake status`: %s over %s; synthetic, one run and one part to a commit", timings, young)))
                .toList();
    }

    List<Row> jobs() throws IOException, InterruptedException {
        String lake = lakeOf(corpus.all()).toString();
        List<Timings> jobs = jobsWithoutParameters().stream().map(Timings::new).toList();
        Timings scan = new Timings("bare scan");
        String out = scratch.resolve("result.parquet").toString();
        for (int round = 0; round < rounds; round++) {
            scan.run(jitlake("sql", BARE_SCAN, "--lake", lake, "--out", out), scratch);
            for (Timings job : jobs) {
                job.run(jitlake("run", job.name(), "--lake", lake, "--out", out), scratch);
            }
        }
        List<Timings> slowestFirst = jobs.stream()
                .sorted(Comparator.comparingDouble(Timings::median).reversed())
                .toList();
        Timings slowest = slowestFirst.get(0);
        String next = slowestFirst.stream()
                .skip(1)
                .limit(4)
                .map(job -> text("`%s` %.1fx", job.name(), job.median() / scan.median()))
                .collect(Collectors.joining(", "));
        return List.of(new Row(
                "Slowest built-in job, over a bare `GROUP BY reason` scan of the inlines",
                text("%.1fx", slowest.median() / scan.median()),
                text("`%s`, of %d jobs: %s over %s; then %s", slowest.name(), jobs.size(), slowest, scan, next)));
    }

    /** Start-up is the ingest of one small file, on either engine. */
    List<Row> spark() throws IOException, InterruptedException {
        Traces all = corpus.all().cached();
        Traces one = corpus.smallestFile();
        Timings local = firstIngest("corpus");
        Timings localStart = new Timings("one file: ingest");
        Timings spark = new Timings("corpus: ingest on Spark");
        Timings sparkStart = new Timings("one file: ingest on Spark");
        buildForSpark();
        for (int round = 0; round < rounds; round++) {
            ingestAnew(one, localStart);
            ingestAnew(one, sparkStart, onSpark());
            ingestAnew(all, local);
            ingestAnew(all, spark, onSpark());
        }
        double ratio = (spark.medianCpu() - sparkStart.medianCpu()) / (local.medianCpu() - localStart.medianCpu());
        return List.of(new Row(
                "Ingest on Spark in local mode over the local engine, in CPU time, both less start-up",
                text("%.2fx", ratio),
                text(
                        "%.1f - %.1f s over %.1f - %.1f s; %s",
                        spark.medianCpu(), sparkStart.medianCpu(), local.medianCpu(), localStart.medianCpu(), all)));
    }

    /** One round for each engine, in which a new log joins a million files that the lake has. */
    List<Row> planning() throws IOException, InterruptedException {
        Path folder = scratch.resolve("planning");
        Folders.delete(folder);
        Traces traces = new Traces(folder.resolve("traces"), List.of());
        SyntheticCatalogue.make(traces.folder(), folder.resolve("lake"), 1_000_000);
        buildForSpark();
        List<Timings> engines = List.of(new Timings("local"), new Timings("Spark"));
        for (int i = 0; i < engines.size(); i++) {
            Path log = corpus.tenth().files().get(i);
            Files.copy(log, traces.folder().resolve("new-" + i));
            List<String> command = new ArrayList<>(List.of("env", "JITLAKE_JAVA_OPTS=-Xmx" + PLANNING_HEAPS.get(i)));
            command.addAll(ingest(traces, folder.resolve("lake")));
            command.addAll(i == 0 ? List.of() : List.of(onSpark()));
            engines.get(i).run(command, scratch);
        }
        Folders.delete(folder);
        return engines.stream()
                .map(engine -> new Row(
                        "Peak resident memory of an ingest beside a synthetic catalogue of a million files, "
                                + engine.name(),
                        engine.peakMegabytes() + " MB",
                        text(
                                "heap of %s; %.0f CPU-s",
                                PLANNING_HEAPS.get(engines.indexOf(engine)), engine.medianCpu())))
                .toList();
    }

    private String[] onSpark() {
        return new String[] {"--engine", "spark", "--master", "local[" + threads + "]"};
    }

    private void buildForSpark() throws IOException, InterruptedException {
        new Timings("set-up: Spark").run(jitlake("ingest", "--engine", "spark", "--help"), scratch);
    }

    /** The listing has a paragraph for each job, with its name on the first line. */
    private List<String> jobsWithoutParameters() throws IOException, InterruptedException {
        String listing = new Timings("list of jobs").run(jitlake("jobs"), scratch);
        return Stream.of(listing.strip().split("\n\n"))
                .filter(job -> !job.contains("(required)"))
                .map(job -> job.split("\n", 2)[0])
                .toList();
    }

    private Traces only(Format format) throws IOException {
        Traces traces = byFormat.get(format);
        if (traces == null) {
            traces = corpus.only(format);
            byFormat.put(format, traces);
        }
        return traces;
    }

    private Timings firstIngest(String name) {
        Timings timings = new Timings(name + ": ingest");
        ingests.add(timings);
        return timings;
    }

    private Path lakeOf(Traces traces) throws IOException, InterruptedException {
        Path lake = lakes.get(traces);
        return lake != null ? lake : ingestAnew(traces, new Timings("set-up: ingest"));
    }

    private Path ingestAnew(Traces traces, Timings timings, String... options)
            throws IOException, InterruptedException {
        Path lake = scratch.resolve("lake-" + traces.folder().getFileName());
        Folders.delete(lake);
        timings.run(
                Stream.concat(ingest(traces, lake).stream(), Stream.of(options)).toList(), scratch);
        lakes.put(traces, lake);
        return lake;
    }

    /** With --strict, a file that is not read to its end fails the benchmark instead of speeding it up. */
    private List<String> ingest(Traces traces, Path lake) {
        return jitlake(
                "ingest",
                traces.folder().toString(),
                "--lake",
                lake.toString(),
                "--threads",
                Integer.toString(threads),
                "--strict");
    }

    private List<String> jitlake(String... arguments) {
        return Stream.concat(Stream.of(jitlake.toString()), Stream.of(arguments))
                .toList();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
