package dev.jitlake.ingest.scan;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.jitlake.ingest.reader.LineSource;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a collector of consoles puts before each line. Where two fit a line, the earlier is meant. */
enum LinePrefix {
    /** The files of containerd and CRI-O, which cut a long line into parts. */
    CRI("TIME (stdout|stderr) ([FP])(?: |$)") {
        @Override
        Piece piece(Matcher prefix, String line) {
            return new Piece(
                    "",
                    prefix.group(1),
                    line.substring(prefix.end()),
                    prefix.group(2).equals("F"));
        }
    },
    /** Docker's json-file. A part of a line lacks the line end. */
    DOCKER("\\{\"log\": ?\"") {
        @Override
        @Nullable
        Piece piece(Matcher prefix, String line) {
            try {
                DockerRecord record = JSON.fromJson(line, DockerRecord.class);
                String text = String.valueOf(record.log());
                boolean endsLine = text.endsWith("\n");
                return new Piece(
                        "",
                        String.valueOf(record.stream()),
                        text.substring(0, text.length() - (endsLine ? 1 : 0)),
                        endsLine);
            } catch (JsonParseException e) {
                return null;
            }
        }
    },
    /** kubectl and Docker with {@code --timestamps}, GitHub Actions, and in brackets Jenkins. -Xlog writes no Z. */
    TIMESTAMP("\uFEFF?(?:TIME|\\[[-0-9]{10}T[0-9:.]{8,18}Z])(?: |$)"),
    /** {@code gh run view --log}: the job, the step and the time. */
    GITHUB_JOB("([^\\t]{1,300}+)\\t[^\\t]{1,300}+\\t\uFEFF?TIME(?: |$)"),
    /** {@code kubectl logs --prefix}. */
    POD("\\[pod/([^\\s\\]]{1,400}+)](?: |$)"),
    COMPOSE("([a-zA-Z0-9][-\\w.]{0,200}+) ++\\|(?: |$)") {
        /** The first column of a table looks the same, but has more after it, and no replica's number. */
        @Override
        boolean isShownBy(String line) {
            return super.isShownBy(line)
                    && (line.indexOf('|') == line.lastIndexOf('|')
                            || REPLICA.matcher(line).lookingAt());
        }
    };

    /** A prefix counts once most of so many lines have it. */
    private static final int WINDOW = 32;

    private static final Gson JSON = new Gson();
    private static final Pattern REPLICA = Pattern.compile("\\S+[-_][0-9]++ ");

    private record DockerRecord(
            @Nullable String log, @Nullable String stream) {}

    /**
     * A line, or a part of one, as it was printed.
     *
     * @param writer the service, container or job; empty if the prefix names none
     * @param channel standard output or error, whose parts of lines do not mix
     */
    record Piece(String writer, String channel, String text, boolean endsLine) {}

    @SuppressWarnings("ImmutableEnumChecker")
    private final Pattern pattern;

    LinePrefix(String regex) {
        pattern = Pattern.compile(
                regex.replace("TIME", "[0-9]{4}-[-0-9]{5}T[0-9:]{8}(?:\\.[0-9]{1,9})?(?:Z|[-+][0-9]{2}:[0-9]{2})"));
    }

    /** The first prefix that some stretch of the lines has; null if there is none. */
    static @Nullable LinePrefix of(LineSource lines) throws IOException {
        LinePrefix[] all = values();
        int[] counts = new int[all.length];
        int seen = 0;
        for (boolean isAtEnd = false; !isAtEnd; ) {
            String line = lines.next();
            isAtEnd = line == null;
            if (line != null && !line.isBlank()) {
                String plain = Lines.plain(line);
                seen++;
                for (LinePrefix prefix : all) {
                    counts[prefix.ordinal()] += prefix.isShownBy(plain) ? 1 : 0;
                }
            }
            if (isAtEnd || seen == WINDOW) {
                for (LinePrefix prefix : all) {
                    if (2 * counts[prefix.ordinal()] > seen) {
                        return prefix;
                    }
                }
                Arrays.fill(counts, 0);
                seen = 0;
            }
        }
        return null;
    }

    boolean isShownBy(String line) {
        return pattern.matcher(line).lookingAt();
    }

    /** A line without this prefix stays as it is. */
    Piece strip(String line) {
        Matcher prefix = pattern.matcher(line);
        Piece piece = prefix.lookingAt() ? piece(prefix, line) : null;
        return piece == null ? new Piece("", "", line, true) : piece;
    }

    @Nullable
    Piece piece(Matcher prefix, String line) {
        return new Piece(prefix.groupCount() == 0 ? "" : prefix.group(1), "", line.substring(prefix.end()), true);
    }
}
