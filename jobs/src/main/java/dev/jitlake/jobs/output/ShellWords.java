package dev.jitlake.jobs.output;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** The words of a command that a user can paste into a POSIX shell. */
public final class ShellWords {
    private static final int LONGEST_NAME = 400;
    private static final Pattern PLAIN = Pattern.compile("[\\w./+-][\\w=./:+-]*");
    private static final Pattern UNTYPABLE = Pattern.compile("^[-@]|[\\p{Cc}\\p{Cf}]");

    private ShellWords() {}

    public static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String line(List<String> words) {
        return words.stream().map(ShellWords::quoted).collect(joining(" "));
    }

    /**
     * A method's name as the argument of {@code tree} or {@code explain}. A star stands for what cannot be typed, for
     * what would read as an option, and for the end of a very long name.
     */
    public static String method(String name) {
        String start = name.codePointCount(0, name.length()) > LONGEST_NAME
                ? name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME)) + "*"
                : name;
        return UNTYPABLE.matcher(start).replaceAll("*");
    }
}
