package dev.jitlake.ingest.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.plan.StepsKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a steps file. */
final class StepsFile {
    private static final Pattern START = Pattern.compile(
            "\\s*\\{\\s*\"format\"\\s*:\\s*\"" + StepsKey.FORMAT + "\"\\s*,\\s*\"version\"\\s*:\\s*([0-9]+)");

    private StepsFile() {}

    /** Null for a file of another kind. */
    static @Nullable StepsHeader header(Source source, byte[] head) throws IOException {
        // Without these characters, a byte-order mark and UTF-16 read as plain text.
        Matcher start = START.matcher(
                new String(head, 0, Math.min(head.length, 256), UTF_8).replaceAll("[\\x00\uFEFF\uFFFD]", ""));
        if (!start.lookingAt()) {
            return null;
        } else if (!start.group(1).equals(String.valueOf(StepsHeader.VERSION))) {
            throw new CorruptTraceException(
                    source,
                    "a steps file of version " + start.group(1) + ", and this jitlake reads " + StepsHeader.VERSION);
        }
        try (Content content = source.open()) {
            return header(new Lines(content));
        }
    }

    private static StepsHeader header(Lines lines) throws IOException {
        StepsHeader header = next(lines, StepsHeader.class, "the header");
        if (header == null) {
            throw new NothingCompleteException(StepsKey.FORMAT, "the file ends inside its first line");
        }
        return header;
    }

    /** The roots by their compile ids. */
    static Map<Integer, MeasuredRoot> roots(Trace file) throws IOException {
        try (Content content = file.open()) {
            Lines lines = new Lines(content);
            int announced = header(lines).roots();
            Map<Integer, MeasuredRoot> roots = new LinkedHashMap<>();
            MeasuredRoot root;
            while ((root = next(lines, MeasuredRoot.class, "a root")) != null) {
                if (roots.put(root.compileId(), root) != null) {
                    throw lines.corrupt("a second line for compilation " + root.compileId());
                }
            }
            if (roots.size() < announced) {
                file.partial(lines.position() + ": the file stops early; kept " + roots.size() + " of "
                        + Trace.count(announced, "root"));
            }
            return roots;
        }
    }

    /** Null at the end, and for a last line that is cut short. */
    private static <T> @Nullable T next(Lines lines, Class<T> type, String what) throws IOException {
        String line = lines.next();
        while (line != null && line.isBlank()) {
            line = lines.next();
        }
        try {
            return line == null ? null : Objects.requireNonNull(StepsHeader.JSON.fromJson(line, type));
        } catch (RuntimeException e) {
            if (lines.isTerminated()) {
                throw lines.corrupt("not " + what + " of a steps file; docs/formats.md has its fields");
            }
            return null;
        }
    }
}
