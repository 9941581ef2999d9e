package dev.jitlake.cli.capture;

import dev.jitlake.capture.Capture;
import dev.jitlake.capture.CaptureOptions;
import dev.jitlake.capture.CaptureResult;
import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.files.MethodAccount;
import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.schemas.UsageException;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options and the closing summary that the captures of all runtimes share. */
public final class CaptureMixin {
    private static final Duration SHARD_TIMEOUT = Duration.ofMinutes(15);

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where the traces go. The same command again resumes what is missing there.")
    Path out;

    @Option(names = "--flag", paramLabel = "Name=V", description = "A runtime flag for every run.")
    List<String> flags = new ArrayList<>();

    @Option(
            names = "--sweep",
            paramLabel = "Name=V1,V2",
            description = "Record once with each value. Several sweeps give every combination.")
    List<String> sweeps = new ArrayList<>();

    @Option(names = "--repeat", paramLabel = "N", description = "Record everything N times. Default: 1.")
    int repeats = 1;

    @Option(names = "--label", paramLabel = "k=v", description = "A label for every run.")
    Map<String, String> labels = new LinkedHashMap<>();

    @Option(
            names = "--parallel",
            arity = "0..1",
            paramLabel = "N",
            fallbackValue = "0",
            description = "Run N child processes at once; without N, one for each core. This disturbs timings.")
    int parallel = 1;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description =
                    "Give up on a child process after this long. Default: 900, and no limit for a program or an experiment on HotSpot.")
    @Nullable
    Integer timeout;

    Sweep sweep() {
        return Sweep.parse(flags, sweeps);
    }

    /** A whole command line in one word would end up in the label {@code target}, arguments and all. */
    public static void requireProgramFirst(List<String> command) {
        if (!command.isEmpty() && command.get(0).matches("(?s).*[\\s=].*") && !new File(command.get(0)).isFile()) {
            throw new UsageException("the first word after -- is not a program; give the program and each argument as"
                    + " a word of its own, and set variables before jitlake");
        }
    }

    static int positive(String option, int value) {
        if (value < 1) {
            throw new UsageException(option + " must be at least 1, not " + value);
        }
        return value;
    }

    /** Captures, prints the summary and returns the exit status. */
    int capture(Workload workload, boolean isOpenEnded, BaseCommand command) {
        Duration limit = isOpenEnded ? null : SHARD_TIMEOUT;
        CaptureOptions options = new CaptureOptions(
                out,
                sweep(),
                labels,
                positive("--repeat", repeats),
                parallel == 0 ? Runtime.getRuntime().availableProcessors() : positive("--parallel", parallel),
                timeout == null ? limit : Duration.ofSeconds(positive("--timeout", timeout)));
        PrintWriter err = command.err();
        CaptureResult result = Capture.run(options, workload, err::println);
        print(result, command.out());
        workload.summary(out).forEach(command.out()::println);
        if (result.failures().isEmpty()) {
            command.remark("Next: jitlake ingest " + out);
            return ExitStatus.DONE;
        }
        result.failures().forEach(failure -> err.println("jitlake: " + failure));
        err.println("jitlake: ingest passes over the failed shards; the same command tries them again");
        return ExitStatus.FAILED;
    }

    private static void print(CaptureResult result, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Shards: %,d recorded, %,d already there, %,d failed%n",
                result.recorded(),
                result.resumed(),
                result.failures().size());
        for (CaptureResult.Pass pass : result.passes()) {
            if (pass.methods() > 0) {
                int compiled = pass.outcomes().getOrDefault(MethodAccount.COMPILED, 0);
                out.printf(Locale.ROOT, "%s: %,d of %,d methods compiled%n", pass.name(), compiled, pass.methods());
                Integer cut = pass.cutShort();
                if (cut != null && compiled > 0) {
                    out.printf(
                            Locale.ROOT,
                            "%,9d of them (%.1f%%) %s%n",
                            cut,
                            100.0 * cut / compiled,
                            MethodAccount.CUT_SHORT);
                }
                pass.outcomes().forEach((outcome, count) -> {
                    if (!outcome.equals(MethodAccount.COMPILED)) {
                        out.printf(Locale.ROOT, "%,9d %s%n", count, outcome);
                    }
                });
            }
        }
    }
}
