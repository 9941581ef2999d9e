package dev.jitlake.datasets.dotnet;

import dev.jitlake.datasets.Digests;
import dev.jitlake.datasets.Folders;
import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a command line tells of the program that it starts.
 *
 * @param configuration its {@code runtimeconfig.json}; null for a script or a command of the SDK
 */
record Application(String name, @Nullable Path configuration) {
    /** The file may hold comments, and names its frameworks in three ways; all of them give this version first. */
    private static final Pattern VERSION = Pattern.compile("\"version\"\\s*:\\s*\"(\\d{1,4})(\\.[^\"]*)\"");

    static Application of(List<String> command) {
        for (String word : command) {
            File file = new File(withoutSuffix(word) + ".runtimeconfig.json");
            if (file.isFile()) {
                return new Application(nameOf(word), file.toPath().toAbsolutePath());
            }
        }
        return new Application(nameOf(command.get(0)), null);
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
