package dev.jitlake.ingest.jvm;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** In texts and logs alike, the VM spells a UTF-16 unit of a name as a backslash, u and four digits. */
public final class Escapes {
    private static final Pattern UNIT = Pattern.compile("\\\\u([0-9a-f]{4})");

    private Escapes() {}

    /** A log has XML's five entities as well. */
    public static String undoInLog(String text) {
        return undo(
                text.indexOf('&') < 0
                        ? text
                        : text.replace("&lt;", "<")
                                .replace("&gt;", ">")
                                .replace("&apos;", "'")
                                .replace("&quot;", "\"")
                                .replace("&amp;", "&"));
    }

    public static String undo(String text) {
        return text.indexOf('\\') < 0
                ? text
                : UNIT.matcher(text)
                        .replaceAll(unit ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(unit.group(1), 16))));
    }
}
