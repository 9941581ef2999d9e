package dev.jitlake.cli.ingest;

import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.schemas.FileStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs and options of every command that ingests. */
public final class IngestMixin {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Files and folders; also .gz, .zst, .zip and .tar.gz. On Spark also hdfs:// and s3a:// URLs.")
    public List<String> paths;

    @Option(names = "--label", paramLabel = "k=v", description = "A label for every run, to select it by later.")
    Map<String, String> labels = new LinkedHashMap<>();

    @Option(
            names = "--classpath",
            paramLabel = "ENTRIES",
            description =
                    "Source lines, and bytecode sizes for a recording without a log: jars, folders, jrt (this JDK) or jrt:JDK_HOME."
                            + " Repeat it, or separate entries as in a Java class path.")
    List<String> classpath = new ArrayList<>();

    @Option(
            names = "--il-sizes",
            paramLabel = "FILE",
            description =
                    "A table of IL sizes for .NET traces. Those named il-sizes*.tsv beside the traces are found without it.")
    List<Path> ilSizes = new ArrayList<>();

    @Option(
            names = "--assemblies",
            paramLabel = "DIR",
            description =
                    "IL sizes for .NET traces from the assemblies in a folder. Repeat it for the runtime's and the program's.")
    List<Path> assemblies = new ArrayList<>();

    @Option(
            names = "--refresh",
            description =
                    "Read again the runs that were stored before their reader was corrected, and the files that gave none.")
    boolean refresh;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads at work, also within one large file. Default: one per processor.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--strict", description = "End with status 3 for a partial file too, not only for a rejected one.")
    boolean strict;

    public IngestOptions options() {
        return IngestOptions.defaults()
                .withThreads(threads)
                .withLabels(labels)
                .withClasspath(classpath)
                .withIlSizes(ilSizes)
                .withAssemblies(assemblies)
                .withRefresh(refresh);
    }

    /** Whether an ingest calls for {@code ExitStatus.FILES_REJECTED}. */
    public boolean isFaulty(IngestSummary summary) {
        return summary.any(FileStatus.REJECTED) || (strict && summary.any(FileStatus.PARTIAL));
    }
}
