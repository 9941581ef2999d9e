package dev.jitlake.cli.common;

import dev.jitlake.ingest.ClusterProvider;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.jobs.engine.EngineProvider;
import dev.jitlake.jobs.output.ShellWords;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Locations;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that touches a lake, with the options that say where it is and what works on it. */
public abstract class LakeCommand extends BaseCommand {
    public static final String DEFAULT = "${env:JITLAKE:-jitlake-data}";

    enum Engine {
        LOCAL,
        DUCKDB,
        SPARK
    }

    @Option(
            names = "--lake",
            paramLabel = "DIR",
            defaultValue = DEFAULT,
            description =
                    "The lake's folder; on Spark also an hdfs:// or s3a:// URL. Default: $JITLAKE, else ./jitlake-data.")
    String location;

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "local (or duckdb), which is the default, or spark.")
    @Nullable
    Engine engine;

    // The launcher takes the next two for spark-submit, so they are a mistake whenever they get here.
    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "With --engine spark: the cluster. Default: local mode.")
    @Nullable
    String master;

    @Option(names = "--conf", paramLabel = "k=v", description = "With --engine spark: a setting for spark-submit.")
    List<String> settings = new ArrayList<>();

    private @Nullable Lake opened;

    /** Every command first mends what a killed writer left for other tools to read. */
    public Lake lake() {
        if (opened == null) {
            ClusterProvider cluster = cluster();
            String place = reachable(named(location));
            opened = (cluster == null ? Lake.at(Path.of(place)) : cluster.lake(place))
                    .withWarnings(warning -> err().println("Warning: " + Text.visible(warning)));
            opened.mend();
        }
        return opened;
    }

    /** An empty name, as from a variable that a script did not set, would make the working folder the lake. */
    public static String named(String location) {
        if (location.isEmpty()) {
            throw new UsageException("--lake or $JITLAKE is empty; name the lake's folder");
        }
        return location;
    }

    /** A jitlake command to suggest, with this one's {@code --lake} and engine if they were given. */
    public String onThisLake(String command) {
        String lake = spec.commandLine().getParseResult().hasMatchedOption("--lake")
                ? " --lake " + Text.visible(ShellWords.quoted(location))
                : "";
        return command + lake + (engine == Engine.SPARK ? " --engine spark" : "");
    }

    public Analysis open(Selection selection) {
        Lake lake = lake();
        return cluster() instanceof EngineProvider engines
                ? Analysis.open(lake, lake.snapshot(), selection, engines::newEngine)
                : Analysis.open(lake, selection);
    }

    public IngestSummary ingest(IngestOptions options, List<String> locations) {
        List<String> inputs = locations.stream().map(this::reachable).toList();
        ClusterProvider cluster = cluster();
        Ingest ingest = cluster == null ? new Ingest(lake(), options) : cluster.ingest(lake(), options);
        IngestSummary summary = ingest.runOn(inputs);
        lake().migrate();
        return summary;
    }

    /** A path or URL as the engine takes it; one that it cannot reach is wrong usage. */
    public String reachable(String pathOrUrl) {
        if (Locations.isRemote(pathOrUrl) && cluster() == null) {
            throw new UsageException(pathOrUrl + ": a URL needs --engine spark");
        }
        return Locations.withoutFileScheme(pathOrUrl);
    }

    /** Null for a local run. Options that ask for another engine than this process has are wrong usage. */
    private @Nullable ClusterProvider cluster() {
        boolean isSpark = root().cluster != null;
        if (engine != null && (engine == Engine.SPARK) != isSpark) {
            throw new UsageException(
                    isSpark
                            ? "this jar runs only on Spark; leave out --engine, or use the jitlake command"
                            : "Spark is not on the class path; use the jitlake command, or spark-submit jitlake-spark.jar");
        }
        if (master != null || !settings.isEmpty()) {
            throw new UsageException(
                    isSpark
                            ? "give --master and --conf to spark-submit, before the jar"
                            : "--master and --conf need --engine spark");
        }
        return root().cluster;
    }
}
