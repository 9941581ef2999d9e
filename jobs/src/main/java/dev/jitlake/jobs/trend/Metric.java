package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;

/** The columns of {@code trend} that can step, in the order in which they explain one. */
public enum Metric {
    CODE(Measure.CODE, "code_ratio"),
    JFR_CODE(Measure.JFR_CODE, "jfr_code_ratio"),
    INLINES(Measure.INLINES, "inlines_ratio"),
    TIME(Measure.TIME, "time_ratio"),
    SCORE("Score", "score", "score_ratio");

    public final String title;
    public final String column;
    final String ratioColumn;

    Metric(Measure measure, String ratioColumn) {
        this(measure.title, measure.column, ratioColumn);
    }

    Metric(String title, String column, String ratioColumn) {
        this.title = title;
        this.column = column;
        this.ratioColumn = ratioColumn;
    }

    /** Whether a row marks this metric as a step. */
    public boolean stepsIn(Line row) {
        return row.has("step") && List.of(row.text("step").split(", ")).contains(column);
    }

    /** As in "code_bytes +12.0%, inlines +8.1%". */
    public static String stepsOf(Line row) {
        return Stream.of(values())
                .filter(metric -> metric.stepsIn(row))
                .map(metric -> metric.column + " "
                        + (row.find(metric.ratioColumn) instanceof Double ratio ? Measure.percent(ratio) : "up from 0"))
                .collect(joining(", "));
    }

    /** An amount with its unit; a score's is in a column of its own. */
    public String text(double amount) {
        return switch (this) {
            case CODE, JFR_CODE -> Text.bytes(amount);
            case TIME -> Text.duration(amount);
            case INLINES -> Text.count(Math.round(amount));
            case SCORE ->
                new BigDecimal(amount, new MathContext(4)).stripTrailingZeros().toPlainString();
        };
    }
}
