package dev.jitlake.ingest.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes the log's two escapes: XML's five entities, and a backslash, u and four digits for a UTF-16 unit. */
final class LogText {
    private static final Pattern ESCAPE = Pattern.compile("&(lt|gt|amp|apos|quot);|\\\\u([0-9a-f]{4})");

    private LogText() {}

    static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf('&') < 0 && text.indexOf('\\') < 0) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? String.valueOf((char) Integer.parseInt(escape.group(2), 16))
                                : entity(escape.group(1))));
    }

    private static String entity(String name) {
        return switch (name) {
            case "lt" -> "<";
            case "gt" -> ">";
            case "amp" -> "&";
            case "apos" -> "'";
            default -> "\"";
        };
    }
}
