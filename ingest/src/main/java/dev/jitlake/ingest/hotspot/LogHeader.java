package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.trace.CorruptTraceException;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a log says before its {@code <tty>}.
 *
 * @param flags those set on the command line; a flag at its default is not listed
 */
record LogHeader(long pid, Instant startedAt, @Nullable String version, Map<String, String> flags) {
    /** Leaves the scanner in the {@code <tty>}, or at the end of a file that is cut before it. Null if that is at once. */
    static @Nullable LogHeader read(LogScanner scanner) throws CorruptTraceException {
        Element element = scanner.element;
        Tag section = scanner.next();
        while (section != Tag.HOTSPOT_LOG && section != Tag.END) {
            section = scanner.next();
        }
        if (section == Tag.END) {
            return null;
        }
        long pid = element.require(Attribute.PROCESS).number(Attribute.PROCESS, 0);
        long startedMs = element.require(Attribute.TIME_MS).number(Attribute.TIME_MS, 0);
        if (startedMs < 0 || startedMs > Long.MAX_VALUE / 1_000_000) {
            throw scanner.corrupt("the start time " + startedMs + " is impossible");
        }
        String version = null;
        Map<String, String> flags = new TreeMap<>();
        for (Tag tag = scanner.next(); tag != Tag.TTY && tag != Tag.END; tag = scanner.next()) {
            if (tag == Tag.TASK_QUEUED || tag == Tag.TASK || tag == Tag.END_TTY) {
                throw scanner.corrupt("the header does not end in <tty>");
            } else if (tag != Tag.TEXT) {
                section = tag;
            } else if (section == Tag.RELEASE && version == null) {
                version = element.line().strip();
            } else if (section == Tag.ARGS || section == Tag.FLAGS) {
                JitFlags.addArguments(element.line(), section == Tag.FLAGS ? "-XX:" : "", flags);
            }
        }
        scanner.mode = LogScanner.Mode.ESCAPED_TEXT;
        return new LogHeader(pid, Instant.ofEpochMilli(startedMs), version, flags);
    }

    long startedNanos() {
        return startedAt.toEpochMilli() * 1_000_000;
    }
}
