package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.reader.Lines;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds OpenJ9's part of a line. */
final class LogText {
    static final String TIMESTAMP = "[A-Z][a-z]{2}-[0-9]{2}-[0-9]{4}_[0-9:]{8}";

    /** The marks of test harnesses, and OpenJ9's own timestamp. */
    private static final Pattern PREFIX = Pattern.compile("(?:(?:\\[(?:OUT|ERR)]|" + TIMESTAMP + ")\\s*+){1,3}");

    /** What only the end of a line looks like. Older releases write the line break before a line and not after it. */
    private static final Pattern ENDING = Pattern.compile(
            "(?:(?:JvmCpu|compCPU)=-?[0-9]+%|queueTime=[0-9]+us"
                    + "|compThread(?:ID)?=[0-9]+|]KB| MB| ms| bytes|: ?[0-9]+\\.[0-9]{6}|cannot be translated|CPU entitlement = [0-9]+\\.[0-9]{2})$");

    private static final int ENDING_CHARS = 40;

    private LogText() {}

    static String of(String line) {
        String text = Lines.plain(line).strip();
        if (!text.isEmpty() && "+!(#".indexOf(text.charAt(0)) < 0) {
            Matcher prefix = PREFIX.matcher(text);
            text = prefix.lookingAt() ? text.substring(prefix.end()) : text;
        }
        return text;
    }

    /** The log's line after output that the program has not ended with a line break; empty if there is none. */
    static String afterOutput(String text) {
        int at = text.indexOf(InlineLine.TAG, 1);
        if (at < 0 && text.contains(" j9m=")) {
            at = Math.max(text.indexOf("+ (", 1), text.indexOf("! (", 1));
        }
        return at < 0 ? "" : text.substring(at);
    }

    /** Whether a last line without a line break is whole all the same. */
    static boolean looksWhole(String text) {
        return ENDING.matcher(text).find(Math.max(0, text.length() - ENDING_CHARS));
    }
}
