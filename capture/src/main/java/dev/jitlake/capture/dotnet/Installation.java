package dev.jitlake.capture.dotnet;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder with the {@code dotnet} launcher, its runtimes and perhaps SDKs. */
public record Installation(Path root) {
    static final String LAUNCHER = File.separatorChar == '/' ? "dotnet" : "dotnet.exe";

    /** The installation that the user chose, else that of DOTNET_ROOT, else that on the PATH. */
    public static Optional<Installation> find(@Nullable Path chosen, Map<String, String> environment) {
        if (chosen != null) {
            return Optional.of(Stream.of(chosen.resolve(LAUNCHER), chosen)
                    .flatMap(Installation::ofLauncher)
                    .findFirst()
                    .orElseThrow(() -> new UsageException(
                            "--dotnet " + chosen + ": neither the dotnet launcher nor the folder that holds it")));
        }
        return Stream.concat(
                        Stream.of(environment.getOrDefault("DOTNET_ROOT", "")),
                        Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator)))
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> ofLauncher(Path.of(folder, LAUNCHER)))
                .findFirst();
    }

    /** The same, but a launcher that the command names by its path decides which runtime runs. */
    public static Optional<Installation> forCommand(List<String> command, @Nullable Path chosen) {
        boolean namesLauncher = !command.isEmpty() && command.get(0).matches(".*[/\\\\]dotnet(\\.exe)?");
        return find(namesLauncher ? Path.of(command.get(0)) : chosen, System.getenv());
    }

    static JitlakeException missing() {
        return new JitlakeException(
                "found no .NET: install its SDK and put dotnet on the PATH, set DOTNET_ROOT, or give --dotnet");
    }

    private static Stream<Installation> ofLauncher(Path launcher) {
        try {
            return Files.isRegularFile(launcher) && launcher.endsWith(LAUNCHER)
                    ? Stream.ofNullable(launcher.toRealPath().getParent()).map(Installation::new)
                    : Stream.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String launcher() {
        return root.resolve(LAUNCHER).toString();
    }

    /** The newest runtime of a major version if there is one, as the launcher would choose, else the newest of all. */
    Framework framework(int major) {
        List<Framework> all = newestFirst(root.resolve("shared/Microsoft.NETCore.App"))
                .map(folder -> new Framework(folder, String.valueOf(folder.getFileName())))
                .toList();
        return Stream.concat(all.stream().filter(framework -> framework.major() == major), all.stream())
                .findFirst()
                .orElseThrow(() -> new JitlakeException(root + " holds no .NET runtime"));
    }

    Framework newestFramework() {
        return framework(0);
    }

    /** That of the runtime on which assemblies are compiled. */
    public int newestMajorVersion() {
        return newestFramework().major();
    }

    Path csharpCompiler() {
        return newestFirst(root.resolve("sdk"))
                .map(sdk -> sdk.resolve("Roslyn/bincore/csc.dll"))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new JitlakeException(
                        root + " holds no .NET SDK, whose C# compiler builds the driver; install one there"));
    }

    private static Stream<Path> newestFirst(Path versions) {
        try {
            return (Files.isDirectory(versions) ? Folders.list(versions) : List.<Path>of())
                    .stream()
                            .filter(folder ->
                                    String.valueOf(folder.getFileName()).matches("\\d+(\\.\\d+)+(-[\\w.]+)?"))
                            .sorted(Comparator.comparing(
                                            (Path folder) -> Version.parse(String.valueOf(folder.getFileName())))
                                    .reversed());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
