package dev.jitlake.ingest.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes the log's two escapes: XML's five entities, and a backslash, u and four digits for a UTF-16 unit. */
final class LogText {
    private static final Pattern UNIT = Pattern.compile("\\\\u([0-9a-f]{4})");

    private LogText() {}

    static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf('&') >= 0) {
            text = text.replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("&apos;", "'")
                    .replace("&quot;", "\"")
                    .replace("&amp;", "&");
        }
        if (text.indexOf('\\') >= 0) {
            text = UNIT.matcher(text)
                    .replaceAll(unit ->
                            Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(unit.group(1), 16))));
        }
        return text;
    }
}
