package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.CompileIds;
import dev.jitlake.schemas.CompilationRow;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line that PrintCompilation2 adds after a compile, such as {@code 206 5 size: 1752(1248) time: 0 inlined: 20 bytes}.
 *
 * @param totalBytes the figure that JFR calls {@code codeSize}; null without installed code
 * @param wholeMs the wall time, rounded down
 */
record CompileEnd(
        long uptimeMs,
        int id,
        @Nullable Integer totalBytes,
        @Nullable Integer instructionBytes,
        long wholeMs,
        int inlinedBytes) {
    private static final long MS = 1_000_000;

    /** The VM writes it in five pieces, so anything else in the line may have brought in another compile's figures. */
    private static final Pattern LINE = Pattern.compile(" {0,6}(\\d{1,12}) {1,4}(\\d{1,9}) ([% ]) "
            + "(?:size: (\\d{1,9})\\((\\d{1,9})\\) )?time: (\\d{1,9}) inlined: (\\d{1,9}) bytes\\s*+");

    /** Null for any other line. */
    static @Nullable CompileEnd of(String line, CompileIds ids) {
        Matcher end = line.contains(" inlined: ") ? LINE.matcher(line) : null;
        if (end == null || !end.matches()) {
            return null;
        }
        boolean hasCode = end.group(4) != null;
        return new CompileEnd(
                Long.parseLong(end.group(1)),
                ids.find(Integer.parseInt(end.group(2)), end.group(3).equals("%")),
                hasCode ? Integer.valueOf(end.group(4)) : null,
                hasCode ? Integer.valueOf(end.group(5)) : null,
                Long.parseLong(end.group(6)),
                Integer.parseInt(end.group(7)));
    }

    /** Whether the time fits between a compile's start and this line. */
    boolean mayFollow(Stamp start) {
        return start.uptimeNs() != Stamp.ABSENT && wholeMs <= uptimeMs - start.uptimeNs() / MS;
    }

    /**
     * Most of C1's compiles print the time 0, so a sum of the printed times is far too low. The stamps of the two lines
     * round up as often as down, as a log's do, and so choose between the printed time and the next millisecond.
     */
    void fill(CompilationRow row, Stamp start) {
        row.jitTimeNs = Math.min(wholeMs + 1, uptimeMs - start.uptimeNs() / MS) * MS;
        row.timeSource = "log";
        row.jfrCodeBytes = totalBytes;
        row.instructionBytes = instructionBytes;
        row.vmInlinedBytes = totalBytes == null ? null : inlinedBytes;
    }
}
