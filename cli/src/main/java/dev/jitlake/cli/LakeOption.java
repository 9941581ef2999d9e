package dev.jitlake.cli;

import dev.jitlake.jobs.output.Text;
import java.io.PrintWriter;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Locations;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that touches a lake: where it is, and what works on it. */
class LakeOption {
    static final String DEFAULT = "${env:JITLAKE:-jitlake-data}";

    enum Engine {
        LOCAL,
        DUCKDB,
        SPARK
    }

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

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
    Lake lake() {
        if (opened == null) {
            PrintWriter err = command.commandLine().getErr();
            opened = platform()
                    .lake(reachable(named(location)))
                    .withWarnings(warning -> err.println("Warning: " + Text.visible(warning)));
            opened.mend();
        }
        return opened;
    }

    /** An empty name, as from a variable that a script did not set, would make the working folder the lake. */
    static String named(String location) {
        if (location.isEmpty()) {
            throw new UsageException("--lake or $JITLAKE is empty; name the lake's folder");
        }
        return location;
    }

    Analysis open(Selection selection) {
        return platform().open(lake(), selection);
    }

    IngestSummary ingest(IngestOptions options, List<String> locations) {
        List<String> inputs = locations.stream().map(this::reachable).toList();
        IngestSummary summary = platform().ingest(lake(), options).runOn(inputs);
        lake().migrate();
        return summary;
    }

    /** A path or URL as the platform takes it; one that it cannot reach is wrong usage. */
    String reachable(String pathOrUrl) {
        if (Locations.isRemote(pathOrUrl) && !platform().isSpark()) {
            throw new UsageException(pathOrUrl + ": a URL needs --engine spark");
        }
        return Locations.withoutFileScheme(pathOrUrl);
    }

    private Platform platform() {
        Platform platform = ((Main) command.root().userObject()).platform;
        if (engine != null && (engine == Engine.SPARK) != platform.isSpark()) {
            throw new UsageException(
                    platform.isSpark()
                            ? "this jar runs only on Spark; leave out --engine, or use the jitlake command"
                            : "Spark is not on the class path; use ./jitlake in a checkout, or spark-submit jitlake-spark.jar");
        }
        if (master != null || !settings.isEmpty()) {
            throw new UsageException(
                    platform.isSpark()
                            ? "give --master and --conf to spark-submit, before the jar"
                            : "--master and --conf need --engine spark");
        }
        return platform;
    }
}
