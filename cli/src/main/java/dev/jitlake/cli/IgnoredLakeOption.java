package dev.jitlake.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a command that needs no lake be given one, as an alias or a script gives it to every command. */
final class IgnoredLakeOption {
    @Option(names = "--lake", hidden = true)
    @Nullable
    String location;
}
