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
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A speed that the program prints.
 *
 * @param pattern its last match in a line of the output holds the number, in its first group if it has one
 * @param better null if the user did not say, which means lower unless the number looks like a rate
 */
public record Metric(Pattern pattern, @Nullable Better better) {
    private static final Pattern VM_MESSAGE =
            Pattern.compile("(NOTE: )?Picked up \\w+_OPTIONS: .*|\\d+ compiler directives added");
    private static final Pattern NUMBER = Pattern.compile(
            "(?:(?<!\\w)-)?(?:(\\d{1,3}(?:,\\d{3})+(?!\\d)(?:\\.\\d+)?)|\\d+(?:[.,]\\d+)?|\\.\\d+)(?:[eE][+-]?\\d{1,3})?");
    private static final String RATE = "(/|(?<![a-z])per[ _-]?)([mnu]?s|sec|second|min|minute)\\b|\\b[fqrt]ps\\b";

    /** Only the number's own name and unit count, and not those of another number in its line. */
    private static final Pattern NAME_OF_A_RATE = Pattern.compile("(?i)(" + RATE + "|throughput|score)\\D*$");

    private static final Pattern UNIT_OF_A_RATE = Pattern.compile("(?i)[^\\d,;(]*(" + RATE + ")(?!\\s*[:=])");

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
        MatchResult last = null;
        String itsLine = "";
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(output), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Matcher match = pattern.matcher(line);
                while (match.find() && isProgramsOwn(line)) {
                    last = match.toMatchResult();
                    itsLine = line;
                }
            }
        }
        if (last == null) {
            throw new RunFailure("printed no line that --metric matches");
        }
        int group = last.groupCount() > 0 && last.group(1) != null ? 1 : 0;
        MatchResult number = NUMBER.matcher(itsLine)
                .region(last.start(group), last.end(group))
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new RunFailure("printed no number where --metric matches"));
        if (better == null && isRate(itsLine.substring(0, number.start()), itsLine.substring(number.end()))) {
            throw new UsageException("the number that --metric matches may be a rate or a score;"
                    + " say which way is better: --better higher or --better lower");
        }
        return new Reading(valueOf(number), "", better == Better.HIGHER, null);
    }

    private static boolean isRate(String before, String after) {
        return NAME_OF_A_RATE.matcher(before).find()
                || UNIT_OF_A_RATE.matcher(after).lookingAt();
    }

    private static double valueOf(MatchResult digits) throws RunFailure {
        BigDecimal number = new BigDecimal(digits.group().replace(",", digits.group(1) == null ? "." : ""));
        // Gains are ratios, and a printed zero stands for anything below half of its last digit.
        double value = number.signum() == 0 ? number.ulp().doubleValue() / 2 : number.doubleValue();
        if (value <= 0 || Double.isInfinite(value)) {
            throw new RunFailure("printed a metric that is negative or out of range");
        }
        return value;
    }
}
