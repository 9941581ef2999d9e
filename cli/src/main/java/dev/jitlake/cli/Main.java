package dev.jitlake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code jitlake} command. */
@Command(
        name = "jitlake",
        description = "Turns JIT traces into Parquet tables and relates inline decisions to size and JIT time.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            CaptureCommand.class,
            IngestCommand.class,
            SqlCommand.class,
            JobsCommand.class,
            RunCommand.class,
            TreeCommand.class,
            ReportCommand.class,
            NightlyCommand.class,
            LakeCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show the stack trace of a failure.")
    boolean verbose;

    final Platform platform;

    private Main(Platform platform) {
        this.platform = platform;
    }

    public static void main(String[] args) {
        System.exit(run(new LocalPlatform(), args));
    }

    /** Runs one command line on the process's standard streams, and returns its exit status. */
    public static int run(Platform platform, String... args) {
        return run(platform, writer(FileDescriptor.out), writer(FileDescriptor.err), args);
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        return run(new LocalPlatform(), out, err, args);
    }

    /** Runs one command line and returns its exit status. */
    public static int run(Platform platform, PrintWriter out, PrintWriter err, String... args) {
        Main main = new Main(platform);
        CommandLine commandLine = new CommandLine(main);
        for (Class<?> command : commandsFor(args)) {
            commandLine.addSubcommand(command);
        }
        try {
            return commandLine
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionExceptionHandler(main::report)
                    .execute(args);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Only the command that is asked for, if there is one: picocli takes long to reflect over all of them. */
    private static List<Class<?>> commandsFor(String[] args) {
        for (Class<?> command : COMMANDS) {
            if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private int report(Exception failure, CommandLine command, ParseResult parsed) {
        PrintWriter err = command.getErr();
        if (failure instanceof JitlakeException) {
            err.println("jitlake: " + Text.visibleLines(String.valueOf(failure.getMessage())));
        } else {
            err.println("jitlake: unexpected failure: " + failure + (verbose ? "" : " (--verbose shows where)"));
        }
        if (verbose) {
            failure.printStackTrace(err);
        }
        return failure instanceof UsageException ? ExitStatus.WRONG_USAGE : ExitStatus.FAILED;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }
}
