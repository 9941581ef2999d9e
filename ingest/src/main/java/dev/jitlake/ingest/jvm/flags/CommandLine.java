package dev.jitlake.ingest.jvm.flags;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A VM's options in the order in which it took them: those of a flags file, of {@code JAVA_TOOL_OPTIONS}, of the command
 * and its argument files, and of {@code _JAVA_OPTIONS}. The program's own arguments are never among them.
 */
public record CommandLine(List<Option> options) {
    /** The options whose text may hold the options of another VM. */
    private static final Pattern FREE_TEXT = Pattern.compile("-D|-javaagent|-agent|-Xrun|-XX:On\\w*Error=");

    /** @param isDoubtful whether it may instead be a part of an earlier option's text */
    record Option(String text, boolean isDoubtful) {}

    public static CommandLine of(List<String> options) {
        return new CommandLine(
                options.stream().map(text -> new Option(text, false)).toList());
    }

    /**
     * Splits what the VM has joined with blanks, and so stripped of its quotes.
     *
     * @param flagsFile the words of a flags file, which lack the {@code -XX:}
     * @param properties the system properties, one {@code key=value} to a line; they show where a {@code -D} ends
     */
    public static CommandLine ofJoined(String flagsFile, String arguments, String properties) {
        List<Option> options = new ArrayList<>();
        for (String word : flagsFile.split("\\s+", -1)) {
            options.add(new Option("-XX:" + word, false));
        }
        Map<String, Integer> propertyStarts = lineStarts(properties);
        boolean isDoubtful = false;
        for (int at = 0; at < arguments.length(); ) {
            int end =
                    arguments.startsWith("-D", at) ? endOfProperty(arguments, at + 2, properties, propertyStarts) : -1;
            boolean isWhole = end >= 0;
            if (!isWhole) {
                int next = arguments.indexOf(" -", at);
                end = next < 0 ? arguments.length() : next;
            }
            String text = arguments.substring(at, end).strip();
            options.add(new Option(text, isDoubtful && !isWhole));
            isDoubtful = !isWhole && (isDoubtful || FREE_TEXT.matcher(text).lookingAt());
            at = end + 1;
        }
        return new CommandLine(options);
    }

    /** Whether a JFR recording is to start with the VM. */
    public boolean startsRecording() {
        return options.stream()
                .anyMatch(option ->
                        option.text.startsWith("-XX:StartFlightRecording") && !option.text.contains("delay="));
    }

    private static Map<String, Integer> lineStarts(String properties) {
        Map<String, Integer> starts = new HashMap<>();
        int at = 0;
        for (String line : properties.split("\n", -1)) {
            starts.putIfAbsent(line.substring(0, line.indexOf('=') + 1), at);
            at += line.length() + 1;
        }
        return starts;
    }

    /** Where the text that the VM lists for this property ends in the arguments; -1 if it lists another. */
    private static int endOfProperty(String arguments, int from, String properties, Map<String, Integer> starts) {
        int key = from;
        while (key < arguments.length() && arguments.charAt(key) != '=' && arguments.charAt(key) != ' ') {
            key++;
        }
        Integer start = starts.get(arguments.substring(from, key) + "=");
        if (start == null) {
            return -1;
        }
        for (int i = 0; ; i++) {
            int given = from + i < arguments.length() ? arguments.charAt(from + i) : ' ';
            int listed = start + i < properties.length() ? properties.charAt(start + i) : '\n';
            if (given == ' ' && listed == '\n') {
                return Math.min(from + i, arguments.length());
            } else if (given != listed || from + i >= arguments.length() || start + i >= properties.length()) {
                return -1;
            }
        }
    }
}
