package dev.jitlake.cli;

import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.schemas.FileStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "ingest",
        description = {
            "Read traces into the lake.",
            "Formats are recognised by content. Running it again adds only what is new."
        },
        footer = {"%nExample:", "  jitlake ingest traces/ nightly.tar.gz --label build=1234"})
final class IngestCommand implements Callable<Integer> {
    /** Where the files are read. */
    enum Engine {
        LOCAL
    }

    @Spec
    CommandSpec spec;

    @Mixin
    LakeOption lake;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Files and folders; also .gz, .zst, .zip and .tar.gz.")
    List<Path> paths;

    @Option(names = "--label", paramLabel = "k=v", description = "A label for every run, to select it by later.")
    Map<String, String> labels = new LinkedHashMap<>();

    @Option(
            names = "--classpath",
            paramLabel = "ENTRIES",
            description = "Bytecode sizes for a recording without a log: jars, folders, jrt (this JDK) or jrt:JDK_HOME."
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

    @Option(names = "--threads", paramLabel = "N", description = "Default: one per processor.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--strict", description = "End with status 3 for a partial file too, not only for a rejected one.")
    boolean strict;

    @Option(names = "--engine", paramLabel = "local", description = "Where the files are read.")
    Engine engine = Engine.LOCAL;

    @Override
    public Integer call() {
        IngestOptions options = IngestOptions.defaults()
                .withThreads(threads)
                .withLabels(labels)
                .withClasspath(classpath)
                .withIlSizes(ilSizes)
                .withAssemblies(assemblies);
        IngestSummary summary = IngestDisplay.ingest(
                lake.lake(), options, paths, spec.commandLine().getErr());
        boolean faulty = summary.any(FileStatus.REJECTED) || (strict && summary.any(FileStatus.PARTIAL));
        return faulty ? ExitStatus.FILES_REJECTED : ExitStatus.DONE;
    }
}
