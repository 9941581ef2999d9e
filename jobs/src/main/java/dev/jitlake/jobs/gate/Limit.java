package dev.jitlake.jobs.gate;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.schemas.UsageException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How far a measure may grow.
 *
 * @param isOfAllOnly whether only a program's total counts, and not that of the methods of both sides too
 */
record Limit(Measure measure, boolean isOfAllOnly, BigDecimal percent) {
    private static final Pattern SYNTAX =
            Pattern.compile("(?<all>all_)?(?<measure>[^=]+)=\\+?(?<percent>[0-9]+(\\.[0-9]+)?|\\.[0-9]+)%?");

    /** The goals of {@code tune} name two of the measures too. */
    private static final Map<String, Measure> GOALS = Map.of("code_size", Measure.CODE, "jit_time", Measure.TIME);

    static Limit parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new UsageException("--fail-over " + text + ": write MEASURE=PERCENT, such as code_bytes=2.5");
        }
        String name = parts.group("measure").replace('-', '_');
        List<String> names =
                Stream.of(Measure.values()).map(measure -> measure.column).toList();
        Measure measure = names.contains(name) ? Measure.values()[names.indexOf(name)] : GOALS.get(name);
        if (measure == null) {
            throw new UsageException("--fail-over " + text + ": the measures are " + String.join(", ", names)
                    + ", each also with all_ before it");
        }
        return new Limit(measure, parts.group("all") != null, new BigDecimal(parts.group("percent")));
    }

    /** In decimals, so that growth of exactly the limit passes. */
    boolean isExceeded(double base, double head) {
        BigDecimal allowed = BigDecimal.valueOf(base).multiply(BigDecimal.ONE.add(percent.movePointLeft(2)));
        return BigDecimal.valueOf(head).compareTo(allowed) > 0;
    }

    @Override
    public String toString() {
        return (isOfAllOnly ? measure.allColumn : measure.column) + "=" + percent.toPlainString() + "%";
    }
}
