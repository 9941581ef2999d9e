package dev.jitlake.ingest;

import dev.jitlake.ingest.dotnet.DotNet;
import dev.jitlake.ingest.exec.Progress;
import dev.jitlake.ingest.hotspot.HotSpot;
import dev.jitlake.ingest.load.Batch;
import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.Manifest;
import dev.jitlake.ingest.scan.Stores;
import dev.jitlake.lake.upkeep.Labelling;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** How to ingest. Start from {@link #defaults}; each {@code with} method returns a changed copy. */
public final class IngestOptions {
    private int threads = Runtime.getRuntime().availableProcessors();
    private Map<String, String> labels = Map.of();
    private Map<String, String> labelsOfNewRuns = Map.of();
    private List<String> classpath = List.of();
    private List<Source> ilSizes = List.of();
    private List<String> assemblies = List.of();
    private boolean refresh;
    private Progress progress = (stage, done, total) -> {};
    private long batchBytes = 2L << 30;

    private IngestOptions() {}

    public static IngestOptions defaults() {
        return new IngestOptions();
    }

    public IngestOptions withThreads(int count) {
        if (count < 1) {
            throw new UsageException("--threads must be at least 1, not " + count);
        }
        return copy(options -> options.threads = count);
    }

    /** Labels for every run; they win over those from folder names and manifests. */
    public IngestOptions withLabels(Map<String, String> forEveryRun) {
        forEveryRun.keySet().forEach(Labelling::checkKey);
        return copy(options -> options.labels = Map.copyOf(forEveryRun));
    }

    /** Labels for the runs that replace no stored one. They give way to any other label of the same name. */
    public IngestOptions withLabelsOfNewRuns(Map<String, String> defaults) {
        defaults.keySet().forEach(Labelling::checkKey);
        return copy(options -> options.labelsOfNewRuns = Map.copyOf(defaults));
    }

    /** Jars, folders, {@code jrt} or {@code jrt:JDK_HOME}: the class files that give sizes to a recording without a log. */
    public IngestOptions withClasspath(List<String> entries) {
        List<String> absolute = new ArrayList<>();
        for (String entry : entries) {
            // In jrt:/home the colon is not a separator.
            for (String one : entry.split("(?<!^jrt)(?<!:jrt):|(?<=jrt):(?![/~]|\\.\\.?/)")) {
                absolute.add(Manifest.resolveEntry(Path.of(""), one.replaceFirst("/\\*$", "")));
            }
        }
        return copy(options -> options.classpath = List.copyOf(absolute));
    }

    /** Tables of IL sizes for .NET traces, besides those that lie with the traces. */
    public IngestOptions withIlSizes(List<Path> tables) {
        List<Source> sources = new ArrayList<>();
        for (Path table : tables) {
            if (!Files.isRegularFile(table)) {
                throw new UsageException("--il-sizes " + table + ": no such file");
            }
            sources.add(Objects.requireNonNull(FolderWalk.again(Stores.local(), table.toString(), Setting.NONE)));
        }
        return copy(options -> options.ilSizes = sources);
    }

    /** Folders with the assemblies that give IL sizes to .NET traces. */
    public IngestOptions withAssemblies(List<Path> folders) {
        List<String> absolute = folders.stream()
                .map(folder -> folder.toAbsolutePath().normalize().toString())
                .toList();
        return copy(options -> options.assemblies = absolute);
    }

    /** Whether to read again the runs that were stored before their reader was corrected. */
    public IngestOptions withRefresh(boolean wanted) {
        return copy(options -> options.refresh = wanted);
    }

    public IngestOptions withProgress(Progress listener) {
        return copy(options -> options.progress = listener);
    }

    /** Refuses a source of sizes that cannot serve. An ingest begins with this. */
    public void check() {
        HotSpot.checkClasspath(classpath);
        DotNet.check(setting().modules());
    }

    IngestOptions withBatchBytes(long bytes) {
        return copy(options -> options.batchBytes = bytes);
    }

    int threads() {
        return threads;
    }

    Batch.Options batches() {
        return new Batch.Options(labelsOfNewRuns, batchBytes);
    }

    Setting setting() {
        return new Setting(labels, classpath, new Modules(ilSizes, assemblies, List.of()));
    }

    /** The value for {@code files.read_with}: empty if no source of sizes was named. */
    String sizeSources() {
        return classpath.isEmpty() ? "" : Ids.run(classpath.toArray(new String[0]));
    }

    boolean refresh() {
        return refresh;
    }

    Progress progress() {
        return progress;
    }

    private IngestOptions copy(Consumer<IngestOptions> change) {
        IngestOptions copy = new IngestOptions();
        copy.threads = threads;
        copy.labels = labels;
        copy.labelsOfNewRuns = labelsOfNewRuns;
        copy.classpath = classpath;
        copy.ilSizes = ilSizes;
        copy.assemblies = assemblies;
        copy.refresh = refresh;
        copy.progress = progress;
        copy.batchBytes = batchBytes;
        change.accept(copy);
        return copy;
    }
}
