package dev.jitlake.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits the commands that the help and the manual show as a shell would. It knows quotes, comments and line breaks. */
final class CommandText {
    private static final Pattern PIECE =
            Pattern.compile("(?<gap>(?:[ \\t]|\\\\\\n)++(?:#.*)?|(?m:^)#.*)|(?<end>\\n|&&|[|;()])|(?<redirect>[<>])"
                    + "|'(?<single>[^']*+)'|\"(?<double>[^\"$`\\\\]*+)\"|[^\\s'\"$`\\\\&|;()<>]++");

    private CommandText() {}

    /** The words of each command. A redirection stays among them, as the word {@code <} or {@code >} and a file. */
    static List<List<String>> commands(String text) {
        List<List<String>> commands = new ArrayList<>();
        List<String> words = new ArrayList<>();
        boolean inWord = false;
        Matcher piece = PIECE.matcher(text + "\n").useAnchoringBounds(false).useTransparentBounds(true);
        for (int at = 0; at <= text.length(); at = piece.end()) {
            if (!piece.region(at, text.length() + 1).lookingAt()) {
                throw new AssertionError("this needs more of a shell than the test has: " + text.substring(at));
            }
            if (piece.group("end") != null && !words.isEmpty()) {
                commands.add(words);
                words = new ArrayList<>();
            } else if (piece.group("redirect") != null) {
                words.add(piece.group());
            }
            boolean isText =
                    piece.group("gap") == null && piece.group("end") == null && piece.group("redirect") == null;
            if (isText) {
                boolean isQuoted = piece.group("single") != null || piece.group("double") != null;
                String part =
                        isQuoted ? piece.group().substring(1, piece.group().length() - 1) : piece.group();
                words.add((inWord ? words.remove(words.size() - 1) : "") + part);
            }
            inWord = isText;
        }
        return commands;
    }
}
