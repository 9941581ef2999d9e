package dev.jitlake.datasets.hotspot;

import dev.jitlake.datasets.Folders;
import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
            "--source");

    static JavaCommand parse(List<String> command) {
        String launcher = new File(command.get(0)).getName();
        if (!launcher.equals("java") && !launcher.equals("java.exe")) {
            return new JavaCommand(false, launcher, -1, List.of(), List.of(), null);
        }
        List<String> options = new ArrayList<>();
        List<String> classpath = new ArrayList<>();
        String program = launcher;
        int programIndex = -1;
        String classpathText = null;
        for (int i = 1; i < command.size(); i++) {
            String previous = command.get(i - 1);
            String word = command.get(i);
            if (PATH_OPTIONS.contains(previous) || word.startsWith("--class-path=")) {
                classpathText = word.replaceFirst("^--class-path=", "");
                classpath.addAll(entries(classpathText, false));
            } else if (MODULE_PATH_OPTIONS.contains(previous) || word.startsWith("--module-path=")) {
                classpath.addAll(entries(word.replaceFirst("^--module-path=", ""), true));
            } else if (word.startsWith("--module=")) {
                program = new File(word.replaceFirst("^--module=", "")).getName();
                break;
            } else if (word.startsWith("-") || word.startsWith("@") || OTHER_OPTIONS_WITH_VALUE.contains(previous)) {
                options.add(word);
            } else {
                if (previous.equals("-jar")) {
                    classpath = entries(word, false);
                }
                program = new File(word).getName().replaceFirst("\\.(jar|java)$", "");
                programIndex = i;
                break;
            }
        }
        return new JavaCommand(true, program, programIndex, options, classpath, classpathText);
    }

    /** The jars and folders on a path that exist. On a module path, a folder stands for its jars as well. */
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
                entries.addAll(jarsIn(named));
            }
        }
        return entries.stream().filter(Files::exists).map(Path::toString).toList();
    }

    private static List<Path> jarsIn(Path folder) {
        try {
            return Folders.list(folder).stream()
                    .filter(file -> file.toString().endsWith(".jar"))
                    .toList();
        } catch (IOException e) {
            throw new JitlakeException(folder + ": " + JitlakeException.causeOf(e), e);
        }
    }

    boolean sets(String flag) {
        return vmOptions.stream().anyMatch(option -> option.matches("-XX:[+-]?" + flag + "([=:].*)?"));
    }
}
