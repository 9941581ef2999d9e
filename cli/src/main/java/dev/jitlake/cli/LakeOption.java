package dev.jitlake.cli;

import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --lake} option of every command that touches a lake. */
class LakeOption {
    @Option(
            names = "--lake",
            paramLabel = "DIR",
            defaultValue = "${env:JITLAKE:-jitlake-data}",
            description = "The lake's folder. Default: $JITLAKE, else ./jitlake-data.")
    Path folder;

    Lake lake() {
        return Lake.at(folder);
    }
}
