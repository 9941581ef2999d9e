package dev.jitlake.capture.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a program's command line says of it. Of a command other than {@code java}, such as a start script, only the
 * name is known.
 *
 * @param program the jar, main class or command, without its folder
 * @param programIndex where the jar or main class stands in the command; -1 if nowhere
 * @param classpathText the class path as the command gives it, if it does
 */
record JavaCommand(
        boolean isJava,
        String program,
        int programIndex,
        List<String> vmOptions,
        List<String> classpath,
        @Nullable String classpathText) {
    private static final Set<String> PATH_OPTIONS = Set.of("-cp", "-classpath", "--class-path");
    private static final Set<String> MODULE_PATH_OPTIONS = Set.of("-p", "--module-path");
    private static final Set<String> OTHER_OPTIONS_WITH_VALUE = Set.of(
            "--add-modules",
            "--add-exports",
            "--add-opens",
            "--add-reads",
            "--patch-module",
            "--limit-modules",
            "--upgrade-module-path",
            "--enable-native-access",
            "--describe-module",
            "-d",
            "--source");

    /** A word as the launcher sees it, with its place in the command, or -1 if it came from elsewhere. */
    private record Word(String text, int index, boolean mayNameFile) {}

    /** Reads the command as the launcher will, up to the program: what follows are the program's own arguments. */
    static JavaCommand parse(List<String> command, Map<String, String> environment) {
        String launcher = new File(command.get(0)).getName();
        if (!launcher.equals("java") && !launcher.equals("java.exe")) {
            return new JavaCommand(false, launcher, -1, List.of(), List.of(), null);
        }
        Deque<Word> words = new ArrayDeque<>();
        ArgumentFile.wordsOfVariable(environment.getOrDefault("JDK_JAVA_OPTIONS", ""))
                .forEach(word -> words.add(new Word(word, -1, true)));
        for (int i = 1; i < command.size(); i++) {
            words.add(new Word(command.get(i), i, true));
        }
        List<String> options = new ArrayList<>();
        List<String> modulePath = new ArrayList<>();
        String classpathText = null;
        String takesValue = "";
        for (Word next = nextOf(words, options); next != null; next = nextOf(words, options)) {
            String word = next.text();
            if (takesValue.isEmpty() && word.matches("(?s)--(class-path|module-path|module)=.*")) {
                takesValue = word.substring(0, word.indexOf('='));
                word = word.substring(takesValue.length() + 1);
            }
            if (PATH_OPTIONS.contains(takesValue)) {
                classpathText = word;
            } else if (MODULE_PATH_OPTIONS.contains(takesValue)) {
                modulePath.addAll(entries(word, true));
            } else if (OTHER_OPTIONS_WITH_VALUE.contains(takesValue) || word.startsWith("-")) {
                options.add(word);
            } else {
                // A module has no class path unless it is given one, and a source file's classes are in no file.
                boolean isClass = !takesValue.equals("--module")
                        && Stream.of("-m", "--module", "--source").noneMatch(options::contains)
                        && !word.endsWith(".java");
                String path = options.contains("-jar")
                        ? word
                        : classpathText == null && isClass ? environment.getOrDefault("CLASSPATH", ".") : classpathText;
                String program = nameOf(word);
                return new JavaCommand(true, program, next.index(), options, both(path, modulePath), classpathText);
            }
            takesValue = takesValue.isEmpty() && takesValue(word) ? word : "";
        }
        return new JavaCommand(true, launcher, -1, options, both(classpathText, modulePath), classpathText);
    }

    /** A jar, source file or main class without its folder or module. */
    static String nameOf(String program) {
        return new File(program).getName().replaceFirst("\\.(jar|java)$", "");
    }

    private static boolean takesValue(String option) {
        return PATH_OPTIONS.contains(option)
                || MODULE_PATH_OPTIONS.contains(option)
                || OTHER_OPTIONS_WITH_VALUE.contains(option);
    }

    /** Null at the end, and at an argument file that cannot be read beforehand, such as a pipe: it may name the program. */
    private static @Nullable Word nextOf(Deque<Word> words, List<String> options) {
        Word word = words.poll();
        if (word == null
                || !word.mayNameFile()
                || !word.text().startsWith("@")
                || options.contains("--disable-@files")) {
            return word;
        }
        String name = word.text().substring(1);
        if (name.startsWith("@")) {
            return new Word(name, -1, false);
        }
        try {
            if (!new File(name).isFile()) {
                return null;
            }
            List<String> inside = ArgumentFile.words(new String(Files.readAllBytes(Path.of(name)), UTF_8));
            for (int i = inside.size() - 1; i >= 0; i--) {
                words.push(new Word(inside.get(i), -1, false));
            }
            return nextOf(words, options);
        } catch (IOException e) {
            return null;
        }
    }

    private static List<String> both(@Nullable String classpath, List<String> modulePath) {
        return classpath == null
                ? modulePath
                : Stream.concat(entries(classpath, false).stream(), modulePath.stream())
                        .toList();
    }

    /** The jars and folders on a path that exist. On a module path, a folder stands for its modules as well. */
    private static List<String> entries(String path, boolean isModulePath) {
        List<Path> entries = new ArrayList<>();
        for (String entry : path.split(File.pathSeparator)) {
            boolean isWildcard = entry.endsWith("*");
            Path named =
                    Path.of(entry.replaceFirst("\\*$", "")).toAbsolutePath().normalize();
            if (!isWildcard) {
                entries.add(named);
            }
            if ((isWildcard || isModulePath) && Files.isDirectory(named)) {
                entries.addAll(entriesIn(named, isModulePath));
            }
        }
        return entries.stream().filter(Files::exists).map(Path::toString).toList();
    }

    private static List<Path> entriesIn(Path folder, boolean isModulePath) {
        try {
            return Folders.list(folder).stream()
                    .filter(file -> file.toString().endsWith(".jar")
                            || (isModulePath && Files.exists(file.resolve("module-info.class"))))
                    .toList();
        } catch (IOException e) {
            throw new JitlakeException(folder + ": " + JitlakeException.causeOf(e), e);
        }
    }

    boolean sets(String flag) {
        return vmOptions.stream().anyMatch(option -> option.matches("-XX:[+-]?" + flag + "([=:].*)?"));
    }
}
