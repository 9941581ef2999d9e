package dev.jitlake.cli.tune;

import dev.jitlake.cli.capture.CaptureMixin;
import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.lab.tune.TuneOptions;
import dev.jitlake.lab.tune.Tuning;
import dev.jitlake.lab.tune.program.Goal;
import dev.jitlake.lab.tune.program.Metric;
import dev.jitlake.lab.tune.program.Program;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The options that the tunings of all runtimes share. */
abstract class TuneCommand extends BaseCommand implements Callable<Integer> {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where tune.json and tune.html go. The same command again resumes there.")
    Path out;

    @Option(names = "--goal", paramLabel = "GOAL", description = "speed, jit-time or code-size. Default: speed.")
    Goal goal = Goal.SPEED;

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            converter = Budget.class,
            description = "How long it may take in all, such as 90s, 5m or 2h. Default: 30m.")
    Duration budget = Duration.ofMinutes(30);

    @Option(
            names = "--max-slowdown",
            paramLabel = "PERCENT",
            converter = Percent.class,
            description = "The slowdown that jit-time and code-size must rule out. Default: 1%%.")
    double maxSlowdown = 0.01;

    @Option(
            names = "--metric",
            paramLabel = "REGEX",
            description = "Speed is the number in this pattern's last match in the output, or in its first group."
                    + " Default: JMH's score, else wall time.")
    @Nullable
    Pattern metric;

    @Option(names = "--better", paramLabel = "WAY", description = "lower or higher, for --metric. Default: lower.")
    Metric.@Nullable Better better;

    @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "The program, after --. It may be a script.")
    List<String> command = new ArrayList<>();

    static final class Budget implements ITypeConverter<Duration> {
        private static final Pattern SPAN = Pattern.compile("([0-9]{1,5}(?:\\.[0-9]+)?)(s|m|min|h)");

        @Override
        public Duration convert(String text) {
            Matcher span = SPAN.matcher(text);
            if (!span.matches()) {
                throw new TypeConversionException("'" + text + "' is no span of time such as 90s, 5m or 2h");
            }
            int millis = switch (span.group(2)) {
                case "s" -> 1000;
                case "h" -> 3_600_000;
                default -> 60_000;
            };
            return Duration.ofMillis(Math.round(Double.parseDouble(span.group(1)) * millis));
        }
    }

    /** The sign is required, since 0.05 could be meant as 5%. */
    static final class Percent implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (!text.matches("([0-9]{1,6}(\\.[0-9]+)?|\\.[0-9]+)%")) {
                throw new TypeConversionException("'" + text + "' is no percentage such as 1% or 2.5%");
            }
            return Double.parseDouble(text.replace("%", "")) / 100;
        }
    }

    abstract Program program(TuneOptions options);

    @Override
    public Integer call() {
        CaptureMixin.requireProgramFirst(command);
        if (better != null && metric == null) {
            throw new UsageException("--better says which way --metric improves; give both or neither");
        }
        TuneOptions options = new TuneOptions(
                out,
                goal,
                budget,
                goal == Goal.SPEED ? null : maxSlowdown,
                metric == null ? null : new Metric(metric, better));
        out().println(Tuning.run(options, root().startUp(), () -> program(options), err()::println));
        return ExitStatus.DONE;
    }
}
