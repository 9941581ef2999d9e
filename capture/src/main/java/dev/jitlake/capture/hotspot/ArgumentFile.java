package dev.jitlake.capture.hotspot;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a text into words as the {@code java} launcher does. */
final class ArgumentFile {
    private static final Pattern QUOTED_WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|[^\\s\"']++)++");
    private static final Pattern QUOTES = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");

    private ArgumentFile() {}

    /** The words of {@code JDK_JAVA_OPTIONS}, which has quotes but neither escapes nor comments. */
    static List<String> wordsOfVariable(String text) {
        return QUOTED_WORD
                .matcher(text)
                .results()
                .map(word -> QUOTES.matcher(word.group())
                        .replaceAll(quoted -> Matcher.quoteReplacement(quoted.group(quoted.group(1) == null ? 2 : 1))))
                .toList();
    }

    /** The words of an {@code @file}. A line ends a quote, unless a backslash continues it. */
    static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean isInWord = false;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (endsLine(c) || (quote == 0 && isBlank(c))) {
                if (isInWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                isInWord = false;
                quote = 0;
            } else if (quote == 0 && c == '#') {
                // The launcher drops the start of a word that runs into a comment.
                isInWord = false;
                while (i + 1 < text.length() && !endsLine(text.charAt(i + 1))) {
                    i++;
                }
            } else if (quote != 0 && c == '\\' && i + 1 < text.length()) {
                char next = text.charAt(++i);
                if (!endsLine(next)) {
                    int control = "nrtf".indexOf(next);
                    word.append(control < 0 ? next : "\n\r\t\f".charAt(control));
                }
                while (endsLine(next) && i + 1 < text.length() && isBlank(text.charAt(i + 1))) {
                    i++;
                }
            } else {
                isInWord = true;
                if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
                    quote = c == quote ? 0 : c;
                } else {
                    word.append(c);
                }
            }
        }
        if (isInWord) {
            words.add(word.toString());
        }
        return words;
    }

    private static boolean endsLine(char c) {
        return c == '\n' || c == '\r';
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\f' || endsLine(c);
    }
}
