package dev.jitlake.ingest.jvm.flags;

import dev.jitlake.schemas.HotSpotFlags;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A CompileCommand that steers the JIT, in one spelling. {@code dontinline,a.B::c}, {@code dontinline a/B c} and the VM's
 * echo {@code dontinline a/B.c bool dontinline = true} are all {@code dontinline a.B::c}.
 */
record CompileCommand(String option, String pattern, String value) {
    private static final Map<String, String> STEERING = Stream.of(
                    "inline",
                    "dontinline",
                    "delayinline",
                    "blackhole",
                    "compileonly",
                    "exclude",
                    "BackgroundCompilation",
                    "BlockLayoutByFrequency",
                    "CompileThresholdScaling",
                    "CompilerDirectivesIgnoreCompileCommands",
                    "ControlIntrinsic",
                    "DisableIntrinsic",
                    "IncrementalInlineForceCleanup",
                    "MaxNodeLimit",
                    "MemLimit",
                    "NoRTMLockEliding",
                    "RepeatCompilation",
                    "ReplayInline",
                    "UseRTMLockEliding",
                    "Vectorize")
            .collect(Collectors.toMap(
                    name -> name, name -> name, (a, b) -> a, () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER)));

    private static final Set<String> TYPES = Set.of("bool", "intx", "uintx", "double", "ccstr", "ccstrlist");
    private static final Pattern PATTERN = Pattern.compile("[\\p{L}\\p{N}_$*.:<>/+;()\\[-]+");

    /** The name of an option as HotSpot spells it; null if it only prints or logs, or is unknown. */
    static @Nullable String steeringOption(String name) {
        return STEERING.get(name);
    }

    /** What one line says about compiling. The command {@code option} can say several things. */
    static List<CompileCommand> parse(String line) {
        Deque<String> words = Arrays.stream(line.split("[,\\s']+"))
                .filter(word -> !word.isEmpty() && !word.equals("="))
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<CompileCommand> commands = new ArrayList<>();
        if (words.size() < 2) {
            return commands;
        }
        String command = words.remove();
        String pattern = takePattern(words);
        if (!command.equals("option")) {
            if (words.size() > 2 && TYPES.contains(words.element())) { // The echo repeats the name.
                words.remove();
                words.remove();
            }
            add(command, pattern, words.isEmpty() ? "true" : String.join(",", words), commands);
            return commands;
        }
        while (!words.isEmpty()) {
            String word = words.remove();
            if (!TYPES.contains(word)) {
                add(word, pattern, "true", commands);
            } else if (words.size() > 1) {
                String name = words.remove();
                add(name, pattern, word.equals("ccstrlist") ? String.join(",", words) : words.element(), commands);
                words.remove();
            }
        }
        return commands;
    }

    /** The commands that {@code -XX:CompileOnly} stands for. Up to JDK 20 it could leave out the class or the method. */
    static List<CompileCommand> parseCompileOnly(String list) {
        List<CompileCommand> commands = new ArrayList<>();
        for (String item : list.split("[,\\s]+", -1)) {
            if (!item.isEmpty()) {
                add("compileonly", canonicalPattern(item), "true", commands);
            }
        }
        return commands;
    }

    private static void add(String name, String pattern, String given, List<CompileCommand> commands) {
        String option = steeringOption(name);
        String value = option == null ? null : HotSpotFlags.canonical(option, given.replaceFirst("~\\w+$", ""));
        if (option != null && value != null && PATTERN.matcher(pattern).matches()) {
            commands.add(new CompileCommand(option, pattern, value));
        }
    }

    private static String takePattern(Deque<String> words) {
        String text = words.remove();
        if (!text.contains(".") && !text.contains("::") && !words.isEmpty()) {
            text += "." + words.remove();
        }
        return canonicalPattern(
                Objects.requireNonNullElse(words.peek(), "").startsWith("(") ? text + words.remove() : text);
    }

    /** From {@code a/B.c(I)V} or {@code a.B::c(I)V} to the latter. */
    static String canonicalPattern(String text) {
        int open = text.indexOf('(');
        String name = (open < 0 ? text : text.substring(0, open)).strip();
        int colons = name.indexOf("::");
        int end = colons >= 0 ? colons : name.lastIndexOf('.');
        String type = end < 0 ? name : name.substring(0, end);
        String method = end < 0 ? "" : name.substring(end + (colons >= 0 ? 2 : 1));
        return (type.isEmpty() ? "*" : type.replace('/', '.')) + "::" + (method.isEmpty() ? "*" : method)
                + (open < 0 ? "" : text.substring(open).replace('.', '/'));
    }

    /** Commands that have the same effect in any order are sorted. Among others, the last that matches a method wins. */
    static List<String> canonical(List<CompileCommand> commands) {
        Map<String, List<CompileCommand>> byOption = commands.stream()
                .collect(Collectors.groupingBy(CompileCommand::option, TreeMap::new, Collectors.toList()));
        List<String> texts = new ArrayList<>();
        for (List<CompileCommand> ofOption : byOption.values()) {
            Stream<String> all = ofOption.stream().map(CompileCommand::toString);
            boolean isOneValue =
                    ofOption.stream().map(CompileCommand::value).distinct().count() == 1;
            (isOneValue ? all.distinct().sorted() : all).forEach(texts::add);
        }
        return texts;
    }

    @Override
    public String toString() {
        return option + " " + pattern + (value.equals("true") ? "" : " " + value);
    }
}
