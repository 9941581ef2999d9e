package dev.jitlake.capture.hotspot;

import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code java} command whose main class is JMH's own, and which therefore takes JMH's options.
 *
 * @param vmWords the command up to the jar or main class
 */
record JmhCommand(List<String> vmWords, String classpath, List<String> arguments) {
    static final String MAIN = "org.openjdk.jmh.Main";
    static final String RESULT_FILE = "jmh-result.json";

    private static final String BENCHMARK_LIST = "META-INF/BenchmarkList";
    private static final Pattern RESULT_OPTION = Pattern.compile("--?(rff?)(?:=(.*))?");
    private static final Pattern RESULT_OR_ERROR_OPTION = Pattern.compile("--?(rff?|foe)(?:=(.*))?");

    /** Null for any other command, and for one whose program stands in an argument file. */
    static @Nullable JmhCommand of(List<String> command, JavaCommand parsed) {
        int at = parsed.programIndex();
        if (at < 0) {
            return null;
        }
        List<String> arguments = command.subList(at + 1, command.size());
        if (command.get(at - 1).equals("-jar")) {
            return MAIN.equals(mainClassOf(command.get(at)))
                    ? new JmhCommand(command.subList(0, at - 1), command.get(at), arguments)
                    : null;
        }
        String classpath = Objects.requireNonNullElse(
                parsed.classpathText(), System.getenv().getOrDefault("CLASSPATH", "."));
        return command.get(at).equals(MAIN) ? new JmhCommand(command.subList(0, at), classpath, arguments) : null;
    }

    private static @Nullable String mainClassOf(String file) {
        try (JarFile jar = new JarFile(file)) {
            Manifest manifest = jar.getManifest();
            return manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
        } catch (IOException e) {
            throw new JitlakeException(file + ": not a jar that can be read: " + JitlakeException.causeOf(e), e);
        }
    }

    /** Whether JMH has generated benchmarks into a jar or a folder of classes. */
    static boolean holdsBenchmarks(String classpathEntry) {
        File entry = new File(classpathEntry);
        try (JarFile jar = new JarFile(entry)) {
            return jar.getEntry(BENCHMARK_LIST) != null;
        } catch (IOException notAJar) {
            return new File(entry, BENCHMARK_LIST).isFile();
        }
    }

    /** Where JMH would write JSON results, if these words reach it. */
    static Path resultFileOf(List<String> words) {
        for (int i = 0; i < words.size(); i++) {
            Matcher option = RESULT_OPTION.matcher(words.get(i));
            if (option.matches()
                    && option.group(1).equals("rff")
                    && (option.group(2) != null || i + 1 < words.size())) {
                return Path.of(option.group(2) == null ? words.get(i + 1) : option.group(2));
            }
        }
        return Path.of(RESULT_FILE);
    }

    /** The arguments without {@code -rf} and {@code -rff}, which JMH takes only once. */
    List<String> withoutResultOptions() {
        return without(RESULT_OPTION);
    }

    /** The same, and without {@code -foe}. */
    List<String> withoutResultAndErrorOptions() {
        return without(RESULT_OR_ERROR_OPTION);
    }

    private List<String> without(Pattern options) {
        List<String> kept = new ArrayList<>();
        boolean isValue = false;
        for (String word : arguments) {
            Matcher option = options.matcher(word);
            boolean isOption = !isValue && option.matches();
            if (!isValue && !isOption) {
                kept.add(word);
            }
            isValue = isOption && option.group(2) == null;
        }
        return kept;
    }
}
