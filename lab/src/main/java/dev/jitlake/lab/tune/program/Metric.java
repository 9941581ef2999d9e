package dev.jitlake.lab.tune.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.lab.tune.search.Reading;
import dev.jitlake.schemas.UsageException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A speed that the program prints.
 *
 * @param pattern its last match in a line of the output holds the number, in its first group if it has one
 * @param better null if the user did not say, which means lower unless the line looks like a rate
 */
public record Metric(Pattern pattern, @Nullable Better better) {
    private static final Pattern VM_MESSAGE =
            Pattern.compile("(NOTE: )?Picked up \\w+_OPTIONS: .*|\\d+ compiler directives added");
    private static final Pattern NUMBER = Pattern.compile(
            "(?:(?<!\\w)-)?(?:(\\d{1,3}(?:,\\d{3})+(?!\\d)(?:\\.\\d+)?)|\\d+(?:[.,]\\d+)?|\\.\\d+)(?:[eE][+-]?\\d{1,3})?");
    private static final Pattern RATE =
            Pattern.compile("(?i)(/|per[ _-]?)([mnu]?s|sec|second|min|minute)\\b|throughput|score|\\b[fqrt]ps\\b");

    /** Which way a metric improves. */
    public enum Better {
        LOWER,
        HIGHER
    }

    /** The reading of a run that took so long: its metric, or without one its wall time. */
    static Reading speedOf(@Nullable Metric metric, Launch launch, double seconds) throws IOException, RunFailure {
        return metric == null ? new Reading(seconds, "s", false, null) : metric.in(launch.output());
    }

    static String nameOf(@Nullable Metric metric) {
        return metric == null ? "wall time" : "metric";
    }

    /** False for what a VM prints of the options that a trial gives it. */
    static boolean isProgramsOwn(String line) {
        return !VM_MESSAGE.matcher(line).matches();
    }

    Reading in(Path output) throws IOException, RunFailure {
        String found = null;
        String itsLine = "";
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(output), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Matcher match = pattern.matcher(line);
                while (match.find() && isProgramsOwn(line)) {
                    found = Objects.requireNonNullElse(match.group(Math.min(1, match.groupCount())), match.group());
                    itsLine = line;
                }
            }
        }
        if (found == null) {
            throw new RunFailure("printed no line that --metric matches");
        } else if (better == null && RATE.matcher(itsLine).find()) {
            throw new UsageException("the line that --metric matches may hold a rate or a score;"
                    + " say which way is better: --better higher or --better lower");
        }
        return new Reading(numberIn(found), "", better == Better.HIGHER, null);
    }

    private static double numberIn(String text) throws RunFailure {
        MatchResult last = NUMBER.matcher(text)
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new RunFailure("printed no number where --metric matches"));
        BigDecimal number = new BigDecimal(last.group().replace(",", last.group(1) == null ? "." : ""));
        // Gains are ratios, and a printed zero stands for anything below half of its last digit.
        double value = number.signum() == 0 ? number.ulp().doubleValue() / 2 : number.doubleValue();
        if (value <= 0 || Double.isInfinite(value)) {
            throw new RunFailure("printed a metric that is negative or out of range");
        }
        return value;
    }
}
