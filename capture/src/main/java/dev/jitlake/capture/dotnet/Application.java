package dev.jitlake.capture.dotnet;

import dev.jitlake.capture.files.Digests;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a command line tells of the program that it starts.
 *
 * @param configuration its {@code runtimeconfig.json}; null for a script or a command of the SDK
 */
record Application(String name, @Nullable Path configuration) {
    /** The file may hold comments, and names its frameworks in three ways; all of them give this version first. */
    private static final Pattern VERSION = Pattern.compile("\"version\"\\s*:\\s*\"(\\d{1,4})(\\.[^\"]*)\"");

    private static final Pattern TIERING =
            Pattern.compile("\"System\\.Runtime\\.(Tiered[\\w.]+)\"\\s*:\\s*\"?(true|false)");

    static Application of(List<String> command) {
        String program = programOf(command);
        Path configuration = Stream.concat(Stream.of(program), command.stream())
                .map(word -> new File(withoutSuffix(word) + ".runtimeconfig.json"))
                .filter(File::isFile)
                .map(file -> file.toPath().toAbsolutePath())
                .findFirst()
                .orElse(null);
        return new Application(nameOf(program), configuration);
    }

    /** The assembly that a {@code dotnet} host runs, or else the command: never an argument of the program. */
    private static String programOf(List<String> command) {
        if (nameOf(command.get(0)).equals("dotnet")) {
            int at = command.size() > 1 && command.get(1).equals("exec") ? 2 : 1;
            // Each of the host's options takes a value.
            while (at < command.size() && command.get(at).startsWith("--")) {
                at += 2;
            }
            if (at < command.size() && !withoutSuffix(command.get(at)).equals(command.get(at))) {
                return command.get(at);
            }
        }
        return command.get(0);
    }

    /** The knobs that its configuration sets, as a project's {@code <TieredPGO>} does. */
    Map<String, String> knobs() {
        Map<String, String> knobs = new TreeMap<>();
        Matcher setting = TIERING.matcher(configuration == null ? "" : read(configuration));
        while (setting.find()) {
            knobs.put(
                    setting.group(1).replace("TieredCompilation.", "TC_"),
                    setting.group(2).equals("true") ? "1" : "0");
        }
        return knobs;
    }

    private static String nameOf(String word) {
        return withoutSuffix(new File(word).getName());
    }

    static String withoutSuffix(String word) {
        return word.replaceFirst("(?i)\\.(dll|exe)$", "");
    }

    /** The runtime in the program's own folder, else the installed one that it asks for. */
    Framework framework(Optional<Installation> dotnet) {
        if (configuration != null) {
            Matcher version = VERSION.matcher(read(configuration));
            if (version.find()) {
                Framework own = new Framework(Folders.parentOf(configuration), version.group(1) + version.group(2));
                return Files.exists(own.jit())
                        ? own
                        : dotnet.orElseThrow(Installation::missing).framework(own.major());
            }
        }
        return dotnet.orElseThrow(Installation::missing).newestFramework();
    }

    /** Changes when the program is built again. */
    String digest() {
        try {
            List<Path> files = configuration == null ? List.of() : Folders.list(Folders.parentOf(configuration));
            return Digests.of(files.stream()
                    .map(Path::toFile)
                    .filter(file -> file.getName().endsWith(".dll"))
                    .map(file -> file.getName() + " " + file.length() + " " + file.lastModified())
                    .toList()
                    .toString());
        } catch (IOException e) {
            throw new JitlakeException(name + ": cannot list its folder: " + JitlakeException.causeOf(e), e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new JitlakeException(file + ": cannot read it: " + JitlakeException.causeOf(e), e);
        }
    }
}
