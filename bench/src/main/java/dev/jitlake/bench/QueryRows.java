package dev.jitlake.bench;

import static dev.jitlake.bench.Row.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The rows about reading a lake. */
final class QueryRows {
    private static final String BARE_SCAN = "SELECT reason, count(*) FROM inlines GROUP BY reason";

    /** For the parameters that have no default: two points of the sweep of javac, and a value beside them. */
    private static final Map<String, String> REQUIRED =
            Map.of("base", "MaxInlineSize=35", "head", "MaxInlineSize=50", "flag", "MaxInlineSize", "value", "47");

    private static final String LARGEST_TREE = """
            SELECT root, count(*) AS n FROM inlines_named GROUP BY root, run_id, compile_id ORDER BY n DESC, root LIMIT 1""";

    /** A round of all jobs takes minutes, in which a machine's speed drifts, so each has a scan of its own just before it. */
    private record TimedJob(List<String> command, Timings own, Timings scan) {
        double ratio() {
            return own.median() / scan.median();
        }
    }

    private final Rig rig;
    private final Corpus corpus;

    QueryRows(Rig rig, Corpus corpus) {
        this.rig = rig;
        this.corpus = corpus;
    }

    List<Row> jobs() throws IOException, InterruptedException {
        Path lake = rig.lakeOf(corpus.all());
        String out = "--out=" + rig.scratch.resolve("result.parquet");
        List<TimedJob> jobs = new ArrayList<>();
        for (String paragraph : new Timings("list of jobs")
                .run(rig.jitlake("jobs"), rig.scratch)
                .strip()
                .split("\n\n")) {
            String name = paragraph.split("\n", 2)[0];
            List<String> command = rig.jitlake("run", name, "--lake=" + lake, out);
            paragraph
                    .lines()
                    .filter(line -> line.contains("(required)"))
                    .map(line -> line.strip().split("[ =]")[1])
                    .forEach(parameter -> command.add("--param=" + parameter + "=" + REQUIRED.get(parameter)));
            jobs.add(new TimedJob(command, new Timings(name), new Timings("bare scan")));
        }
        for (int round = 0; round < rig.rounds; round++) {
            for (TimedJob job : jobs) {
                job.scan.run(rig.jitlake("sql", BARE_SCAN, "--lake=" + lake, out), rig.scratch);
                job.own.run(job.command, rig.scratch);
            }
        }
        return List.of(slowest(jobs), hungriest(jobs.stream().map(TimedJob::own).toList(), lake));
    }

    private static Row slowest(List<TimedJob> jobs) {
        List<TimedJob> slowestFirst = jobs.stream()
                .sorted(Comparator.comparingDouble(TimedJob::ratio).reversed())
                .toList();
        TimedJob slowest = slowestFirst.get(0);
        String next = slowestFirst.stream()
                .skip(1)
                .limit(4)
                .map(job -> text("`%s` %.1fx", job.own.name(), job.ratio()))
                .collect(Collectors.joining(", "));
        return Row.ratio(
                "Slowest built-in job, over a bare `GROUP BY reason` scan of the inlines",
                slowest.ratio(),
                10,
                5,
                text(
                        "`%s`, of %d jobs: %s over %s; then %s",
                        slowest.own.name(), jobs.size(), slowest.own, slowest.scan, next));
    }

    private Row hungriest(List<Timings> jobs, Path lake) throws IOException, InterruptedException {
        List<String> largest = rig.rows(lake, LARGEST_TREE).get(0);
        Timings tree = new Timings("tree");
        tree.run(rig.jitlake("tree", largest.get(0), "--lake=" + lake), rig.scratch);
        Timings job = Timings.hungriest(jobs);
        return Row.memory(
                "Peak resident memory of any job or tree",
                Math.max(job.peakMegabytes(), tree.peakMegabytes()),
                1024,
                512,
                text(
                        "`%s` %d MB; the largest tree, of %s decisions, %d MB",
                        job.name(), job.peakMegabytes(), largest.get(1), tree.peakMegabytes()));
    }

    List<Row> history() throws IOException, InterruptedException {
        Map<Timings, Path> byName = new LinkedHashMap<>();
        Timings young = new Timings("10 commits");
        List<Timings> old = List.of(new Timings("compacted every 100"), new Timings("never compacted"));
        byName.put(young, LongHistory.lake(rig.scratch, 10, 0));
        byName.put(old.get(0), LongHistory.lake(rig.scratch, LongHistory.COMMITS, 100));
        byName.put(old.get(1), LongHistory.lake(rig.scratch, LongHistory.COMMITS, 0));
        for (int round = 0; round < rig.rounds; round++) {
            for (Map.Entry<Timings, Path> lake : byName.entrySet()) {
                lake.getKey()
                        .run(
                                rig.jitlake(
                                        "lake",
                                        "status",
                                        "--lake",
                                        lake.getValue().toString()),
                                rig.scratch);
            }
        }
        return old.stream()
                .map(timings -> new Row(
                        text("Opening a lake of %,d commits, %s, over one of 10", LongHistory.COMMITS, timings.name()),
                        text("%.2fx", timings.median() / young.median()),
                        text("`lake status`: %s over %s; synthetic, one run and one part to a commit", timings, young)))
                .toList();
    }
}
