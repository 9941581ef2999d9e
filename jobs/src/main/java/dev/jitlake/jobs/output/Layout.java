package dev.jitlake.jobs.output;

import dev.jitlake.jobs.result.AnswerColumns;
import java.util.List;

/**
 * How a table is set for its reader.
 *
 * @param width of a line; a wider table shows the columns that answer, or else is cut into blocks of columns
 * @param chosen the columns that the user named, which are shown whole; empty if none
 */
public record Layout(Units units, int width, AnswerColumns answer, List<String> chosen) {
    /** For a file or a program: all digits, and a line for each row. */
    public static final Layout PLAIN = new Layout(Units.RAW, Integer.MAX_VALUE);

    public Layout(Units units, int width) {
        this(units, width, AnswerColumns.ALL, List.of());
    }

    public Layout with(Units other) {
        return new Layout(other, width, answer, chosen);
    }

    public Layout showing(AnswerColumns ofJob, List<String> ofUser) {
        return new Layout(units, width, ofJob, ofUser);
    }

    /** Whether columns may be left out to fit a line. */
    boolean narrows() {
        return width < PLAIN.width && chosen.isEmpty() && !answer.ranked().isEmpty();
    }

    /** A text of one line, broken at spaces into lines that fit, and within a word that is longer than a line. */
    public String wrap(String text) {
        return wrap(text, "  ");
    }

    /** The same with another indent for each line but the first. */
    public String wrap(String text, String indent) {
        return String.join("\n", Text.wrap(text, width, " ", indent));
    }
}
