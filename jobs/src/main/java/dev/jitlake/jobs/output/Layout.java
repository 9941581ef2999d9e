package dev.jitlake.jobs.output;

/**
 * How a table is set for its reader.
 *
 * @param width of a line; a wider table is cut into blocks of columns, one below the other
 */
public record Layout(Units units, int width) {
    /** For a file or a program: all digits, and a line for each row. */
    public static final Layout PLAIN = new Layout(Units.RAW, Integer.MAX_VALUE);

    public Layout with(Units other) {
        return new Layout(other, width);
    }
}
