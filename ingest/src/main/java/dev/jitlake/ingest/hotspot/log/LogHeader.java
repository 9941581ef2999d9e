package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.jvm.flags.CommandLine;
import dev.jitlake.ingest.jvm.flags.StartupOutput;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a log says before its first compilation.
 *
 * @param echo what the VM printed as it started
 */
public record LogHeader(
        long pid, Instant startedAt, @Nullable String version, CommandLine commandLine, StartupOutput echo) {
    /** Leaves the scanner in the {@code <tty>}, or at the end of a file that is cut before it. Null if that is at once. */
    public static @Nullable LogHeader read(LogScanner scanner) throws CorruptTraceException {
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
        Map<Tag, StringBuilder> texts = new EnumMap<>(Tag.class);
        for (Tag tag = scanner.next(); tag != Tag.TTY && tag != Tag.END; tag = scanner.next()) {
            if (tag == Tag.TASK_QUEUED || tag == Tag.TASK || tag == Tag.END_TTY) {
                throw scanner.corrupt("the header does not end in <tty>");
            } else if (tag != Tag.TEXT) {
                section = tag;
            } else if (section == Tag.RELEASE && version == null) {
                version = element.line().strip();
            } else if (section == Tag.FLAGS || section == Tag.ARGS || section == Tag.PROPERTIES) {
                texts.computeIfAbsent(section, first -> new StringBuilder())
                        .append(element.line())
                        .append('\n');
            }
        }
        scanner.mode = LogScanner.Mode.ESCAPED_TEXT;
        StartupOutput echo = new StartupOutput();
        scanner.readLeadingText(echo::add);
        Function<Tag, String> text = tag -> Objects.toString(texts.get(tag), "").stripTrailing();
        CommandLine commandLine =
                CommandLine.ofJoined(text.apply(Tag.FLAGS), text.apply(Tag.ARGS), text.apply(Tag.PROPERTIES));
        return new LogHeader(pid, Instant.ofEpochMilli(startedMs), version, commandLine, echo);
    }
}
