package dev.jitlake.cli.query;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Locations;
import dev.jitlake.notebooks.Jupyter;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "notebook",
        description = {
            "Start JupyterLab on 127.0.0.1, with a Java kernel that knows the lake.",
            "Five example notebooks are put in its folder, unless they are there. Ctrl-C ends it."
        },
        footer = {"", "Examples:", "  jitlake notebook --lake /tmp/demo", "  jitlake notebook --execute study.ipynb"})
public final class NotebookCommand implements Callable<Integer> {
    @Option(
            names = "--lake",
            paramLabel = "DIR",
            defaultValue = LakeCommand.DEFAULT,
            description = "The lake's folder. Default: $JITLAKE, else ./jitlake-data.")
    String location;

    @Option(names = "--dir", paramLabel = "DIR", description = "The notebooks' folder. Default: ./jitlake-notebooks.")
    Path folder = Path.of("jitlake-notebooks");

    @Option(names = "--port", paramLabel = "N", description = "Default: the first free one from 8888.")
    @Nullable
    Integer port;

    @Option(names = "--no-browser", description = "Only print the address.")
    boolean noBrowser;

    @Option(
            names = "--execute",
            paramLabel = "FILE",
            arity = "1..*",
            description = "Start no server: run these notebooks, and save their outputs in them.")
    List<Path> notebooks = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Locations.isRemote(LakeCommand.named(location))) {
            throw new UsageException(location + ": a notebook needs a lake in a local folder");
        } else if (port != null && (port < 1 || port > 65_535)) {
            throw new UsageException("--port must be from 1 to 65535");
        }
        Jupyter jupyter = Jupyter.with(notebooks.isEmpty() ? "lab" : "nbconvert");
        Path root = Path.of(Locations.withoutFileScheme(location));
        Lake lake = Lake.at(root);
        lake.requireCommits(lake.snapshot());
        lake.mend();
        if (notebooks.isEmpty()) {
            jupyter.serve(root, folder, port, !noBrowser);
        } else {
            jupyter.execute(root, notebooks);
        }
        return ExitStatus.DONE;
    }
}
