package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.OpenJ9Options;
import dev.jitlake.schemas.RunRow;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code #INFO:} lines that open a log. */
final class Header {
    static final String TAG = "#INFO:";

    private static final Pattern BUILD = Pattern.compile("JIT Level\\s++- (.+)");
    private static final Pattern START = Pattern.compile("StartTime: (\\w{3}\\s+[0-9]{1,2} [0-9:]{8} [0-9]{4})");
    private static final Pattern PROCESSORS = Pattern.compile("numProc(?:=|: )([0-9]{1,9})");
    private static final Pattern NEXT_LINE = Pattern.compile("(?:" + LogText.TIMESTAMP + " )?" + TAG + "$");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("MMM d HH:mm:ss uuuu", Locale.ENGLISH);

    private final Map<String, String> flags = new TreeMap<>();
    private @Nullable String build;
    private @Nullable Instant startedAt;
    private @Nullable Long processors;
    private String section = "";
    private boolean expectsOptions;
    private boolean followsOptions;

    /** Whether the text after the tag is that of another process's header. */
    boolean isRepeatedBy(String text) {
        return (startedAt != null && START.matcher(text).matches())
                || ((startedAt != null || build != null) && BUILD.matcher(text).matches());
    }

    /** Takes the text after the tag, and says whether only OpenJ9 would print it. */
    boolean add(String text) {
        followsOptions = expectsOptions && !text.equals("options in effect:");
        if (followsOptions) {
            addOptions(text);
        }
        expectsOptions = text.equals("options specified:");
        section = text.equals("AOT") || text.equals("JIT") ? text : section;
        Matcher line = BUILD.matcher(text);
        if (line.matches()) {
            build = line.group(1);
            return true;
        } else if (line.usePattern(START).matches()) {
            startedAt = timeOf(line.group(1));
            return true;
        } else if (line.usePattern(PROCESSORS).matches()) {
            processors = Long.valueOf(line.group(1));
        }
        return false;
    }

    /**
     * Takes a line if it holds {@code TR_Options} or {@code TR_OptionsAOT}. They are printed after the line end of the
     * other options, and so before the tag of the next line.
     */
    boolean addEnvironment(String text) {
        if (!followsOptions || text.startsWith(TAG) || !text.endsWith(TAG)) {
            return false;
        }
        followsOptions = false;
        addOptions(NEXT_LINE.matcher(text).replaceFirst(""));
        return true;
    }

    private void addOptions(String text) {
        OpenJ9Options.add(text, section.equals("AOT") ? OpenJ9Options.AOT : "", flags);
    }

    /** The log names no zone. Taking UTC keeps the rows independent of the machine that ingests. */
    private static @Nullable Instant timeOf(String text) {
        try {
            return LocalDateTime.parse(text.replaceAll("\\s+", " "), TIME).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    @Nullable
    Instant startedAt() {
        return startedAt;
    }

    void applyTo(RunRow run, RowSink sink) {
        run.runtimeVersion = build;
        run.startedAt = startedAt;
        run.flags.putAll(flags);
        run.jitSettings = Configuration.ofSettings(run.runtime, build, flags);
        if (processors != null) {
            sink.add(new CounterRow("processors", null, processors));
        }
    }
}
