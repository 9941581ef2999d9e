package dev.jitlake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.cli.capture.CaptureGroup;
import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.RootCommand;
import dev.jitlake.cli.common.StandardOutput;
import dev.jitlake.cli.ingest.IngestCommand;
import dev.jitlake.cli.lake.LakeGroup;
import dev.jitlake.cli.query.ExplainCommand;
import dev.jitlake.cli.query.JobsCommand;
import dev.jitlake.cli.query.NotebookCommand;
import dev.jitlake.cli.query.RunCommand;
import dev.jitlake.cli.query.SchemaCommand;
import dev.jitlake.cli.query.SqlCommand;
import dev.jitlake.cli.query.TreeCommand;
import dev.jitlake.cli.report.DemoCommand;
import dev.jitlake.cli.report.NightlyCommand;
import dev.jitlake.cli.report.ReportCommand;
import dev.jitlake.cli.tune.TuneGroup;
import dev.jitlake.ingest.ClusterProvider;
import dev.jitlake.jobs.output.Failures;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.schemas.UsageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code jitlake} command. */
@Command(
        name = "jitlake",
        description = "Turns JIT traces into Parquet tables and relates inline decisions to size and JIT time.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Version.class,
        footer = {
            "",
            "Examples:",
            "  jitlake demo",
            "  jitlake capture hotspot --out traces -- java -jar app.jar",
            "  jitlake ingest traces",
            "  jitlake explain HashMap::putVal",
            "  jitlake run inline-reasons",
            "",
            "'jitlake COMMAND --help' explains a command."
        })
public final class Main extends RootCommand {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            CaptureGroup.class,
            IngestCommand.class,
            SqlCommand.class,
            SchemaCommand.class,
            JobsCommand.class,
            RunCommand.class,
            ExplainCommand.class,
            TreeCommand.class,
            ReportCommand.class,
            NotebookCommand.class,
            TuneGroup.class,
            NightlyCommand.class,
            LakeGroup.class,
            CompletionCommand.class);

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main(@Nullable ClusterProvider cluster, boolean ownsProcess) {
        super(cluster, ownsProcess);
    }

    public static void main(String[] args) {
        System.exit(run(null, args));
    }

    /** Runs one command line on the process's standard streams, and returns its exit status. */
    static int run(@Nullable ClusterProvider cluster, String[] args) {
        PrintWriter out = writer(FileDescriptor.out);
        PrintWriter err = writer(FileDescriptor.err);
        int status = execute(new Main(cluster, true), out, err, args);
        if (out.checkError() && !StandardOutput.isPipe()) {
            err.println("jitlake: cannot write to standard output; is the disk full?");
        }
        return status;
    }

    /** Runs one command line, on a cluster or else on threads and DuckDB, and returns its exit status. */
    public static int run(@Nullable ClusterProvider cluster, PrintWriter out, PrintWriter err, String... args) {
        return execute(new Main(cluster, false), out, err, args);
    }

    private static int execute(Main main, PrintWriter out, PrintWriter err, String[] args) {
        try {
            int status = main.with(commandsFor(args))
                    .setOut(out)
                    .setErr(err)
                    .setParameterExceptionHandler(UsageErrors::report)
                    .setExecutionExceptionHandler((failure, command, parsed) -> main.report(failure, err))
                    .setUnmatchedOptionsArePositionalParams(SqlCommand.opensWithComment(args))
                    .execute(args);
            return status == ExitStatus.DONE && out.checkError() ? ExitStatus.FAILED : status;
        } catch (OutOfMemoryError e) {
            return main.report(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** The whole tree of commands, to look at and not to run. */
    static CommandLine everyCommand() {
        return new Main(null, false).with(COMMANDS);
    }

    private CommandLine with(List<Class<?>> commands) {
        CommandLine commandLine = new CommandLine(this);
        for (Class<?> command : commands) {
            commandLine.addSubcommand(command);
        }
        return commandLine.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    /** Only the command that is asked for, if there is one: picocli takes long to reflect over all of them. */
    private static List<Class<?>> commandsFor(String[] args) {
        if (args.length == 1 && args[0].equals("--version")) {
            return List.of();
        }
        for (Class<?> command : COMMANDS) {
            if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private int report(Throwable failure, PrintWriter err) {
        String advice = verbose || Failures.isForeseen(failure) ? "" : " (--verbose shows where)";
        err.println("jitlake: " + Text.visibleLines(Failures.describe(failure)) + advice);
        if (verbose) {
            failure.printStackTrace(err);
        }
        return failure instanceof UsageException ? ExitStatus.WRONG_USAGE : ExitStatus.FAILED;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }
}
