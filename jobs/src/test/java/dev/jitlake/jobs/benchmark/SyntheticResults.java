package dev.jitlake.jobs.benchmark;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.IterationRow;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Adds made-up benchmark results to a lake. Cases belong to the last result set begun. */
public final class SyntheticResults {
    private final SyntheticLake lake;
    private int cases;

    public SyntheticResults(SyntheticLake lake) {
        this.lake = lake;
    }

    public void begin(String id, Map<String, String> labels) {
        lake.run(id, new RunRow(RunKind.RESULTS, "hotspot", labels, Map.of()));
    }

    /** A time with one fork for each value, whose two iterations lie just below and above it. */
    public BenchmarkRow forks(String name, double... means) {
        BenchmarkRow row = summary(name, DoubleStream.of(means).average().orElseThrow());
        for (int fork = 1; fork <= means.length; fork++) {
            addFork(fork, means[fork - 1] - 0.25, means[fork - 1] + 0.25);
        }
        return row;
    }

    BenchmarkRow oneFork(String name, double... values) {
        BenchmarkRow row = summary(name, DoubleStream.of(values).average().orElseThrow());
        addFork(1, values);
        return row;
    }

    BenchmarkRow summary(String name, Double mean) {
        BenchmarkRow row = new BenchmarkRow(++cases, name, Map.of());
        row.harness = "jmh";
        row.mode = "avgt";
        row.unit = "ns/op";
        row.higherIsBetter = false;
        row.mean = mean;
        return lake.add(row);
    }

    public static void asThroughput(BenchmarkRow row, String unit) {
        row.unit = unit;
        row.higherIsBetter = true;
    }

    private void addFork(int fork, double... values) {
        for (int i = 0; i < values.length; i++) {
            lake.add(new IterationRow(cases, i + 1, values[i])).fork = fork;
        }
    }
}
