package dev.jitlake.ingest.bdn;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How BenchmarkDotNet spells a case, its parameters and its runtime. */
final class Names {
    static final Pattern COMMA = Pattern.compile(", (?=\\w+=)");
    static final Pattern AMPERSAND = Pattern.compile("&(?=\\w+=)");

    /** Stands for a parameter that is null, or that this case does not have. */
    static final String NO_VALUE = "?";

    /**
     * {@code Type.Method: Job(Key=v) [param=v]}. A description with spaces stands in single quotes.
     * Brackets within the job are a part of its settings, and no parameters.
     */
    private static final Pattern DISPLAY =
            Pattern.compile("(?s)([^.']+)\\.('.*?'|.+?): ([^\\[]+?\\(\\w+=(?:.*?\\)|.*)|.+?)(?: \\[(\\w+=.*)\\])?");

    private static final int MAX_DISPLAY_CHARS = 10_000;

    private Names() {}

    /** The case that a display text names; null if the text is none. */
    static @Nullable Case caseOf(String display) {
        Matcher parts = DISPLAY.matcher(unescaped(display));
        if (display.length() > MAX_DISPLAY_CHARS || !parts.matches()) {
            return null;
        }
        return new Case(parts.group(1), parts.group(2), Job.parse(parts.group(3)), pairs(parts.group(4), COMMA));
    }

    /** The class with its namespace, from a full name such as {@code Shop.Outer+Carts.Add(size: 3)}. */
    static String classOf(String fullName) {
        int arguments = fullName.indexOf('(');
        int dot = fullName.lastIndexOf('.', arguments < 0 ? fullName.length() : arguments);
        return fullName.substring(0, Math.max(0, dot)).replace('+', '.');
    }

    /** The class with its namespace, from cells that may be empty. */
    static @Nullable String joined(String namespace, String type) {
        if (type.isEmpty()) {
            return null;
        }
        return namespace.isEmpty() ? type : namespace + "." + type;
    }

    static Map<String, String> pairs(@Nullable String text, Pattern separator) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : separator.split(text == null ? "" : text, -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0 && !pair.substring(equals + 1).equals(NO_VALUE)) {
                pairs.put(pair.substring(0, equals), pair.substring(equals + 1).strip());
            }
        }
        return pairs;
    }

    static String unquoted(String title) {
        boolean isQuoted = title.length() > 1 && title.startsWith("'") && title.endsWith("'");
        return isQuoted ? title.substring(1, title.length() - 1) : title;
    }

    /** Undoes the five escapes that BenchmarkDotNet writes. */
    static String unescaped(String text) {
        return text.replace("&#39;", "'")
                .replace("&quot;", "\"")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&");
    }

    /** Without the architecture and JIT that follow it everywhere but in JSON. */
    static String runtimeOf(String description) {
        int end = description.indexOf("), ");
        return end < 0 ? description.strip() : description.substring(0, end + 1);
    }
}
