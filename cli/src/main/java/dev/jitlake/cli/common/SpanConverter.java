package dev.jitlake.cli.common;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a span of time such as {@code 90d}. Minutes are {@code min}, since {@code 6m} could be meant as months. */
public final class SpanConverter implements ITypeConverter<Duration> {
    private static final Pattern AGE = Pattern.compile("([0-9]{1,9})(d|h|min|s)");

    @Override
    public Duration convert(String text) {
        Matcher age = AGE.matcher(text);
        if (!age.matches()) {
            throw new TypeConversionException("'" + text + "' is no span of time such as 90d, 12h, 30min or 0s");
        }
        ChronoUnit unit = switch (age.group(2)) {
            case "d" -> ChronoUnit.DAYS;
            case "h" -> ChronoUnit.HOURS;
            case "min" -> ChronoUnit.MINUTES;
            default -> ChronoUnit.SECONDS;
        };
        return Duration.of(Long.parseLong(age.group(1)), unit);
    }
}
