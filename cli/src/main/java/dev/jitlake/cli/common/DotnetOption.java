package dev.jitlake.cli.common;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that start .NET. */
public final class DotnetOption {
    @Option(
            names = "--dotnet",
            paramLabel = "ROOT",
            description = "The .NET installation. Default: DOTNET_ROOT, else the dotnet on the PATH.")
    public @Nullable Path root;
}
