package dev.jitlake.notebooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An installed Jupyter with the IJava kernel. It is public for the command line, and is no part of the API. */
public final class Jupyter {
    private static final String NEW_ENVIRONMENT = """
              micromamba create -n jitlake -c conda-forge ijava=1.4.0 jupyterlab nbconvert
              micromamba activate jitlake
            conda and mamba take the same arguments.""";

    /** JupyterLab would otherwise fetch news, look for updates and search for extensions. */
    private static final List<String> LOCAL_ONLY = List.of(
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.allow_remote_access=False",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly");

    private final String program;
    private final Kernel kernel;

    private Jupyter(String program, Kernel kernel) {
        this.program = program;
        this.kernel = kernel;
    }

    /** The Jupyter on the PATH, which must have a tool: {@code lab} or {@code nbconvert}. Else says what to install. */
    public static Jupyter with(String tool) throws IOException, InterruptedException {
        return with(tool, System.getenv().getOrDefault("PATH", ""));
    }

    static Jupyter with(String tool, String searchPath) throws IOException, InterruptedException {
        if (ModuleLayer.boot().findModule("jdk.jshell").isEmpty()) {
            throw new JitlakeException("notebooks need a full JDK, and " + System.getProperty("java.home")
                    + " has no JShell; set JAVA_HOME to a JDK 17 or later");
        }
        String program = Stream.of(searchPath.split(File.pathSeparator))
                .map(folder -> Path.of(folder, "jupyter").toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new JitlakeException(
                        "Jupyter is not on the PATH. Install it with the Java kernel:\n" + NEW_ENVIRONMENT))
                .toString();
        if (ask(List.of(program, tool, "--version")).isEmpty()) {
            throw missing(program, "'jupyter " + tool + "'", tool.equals("lab") ? "jupyterlab" : tool);
        }
        Kernel kernel = ask(List.of(program, "kernelspec", "list", "--json"))
                .flatMap(Kernel::among)
                .orElseThrow(() -> missing(program, "IJava kernel", "ijava=1.4.0"));
        return new Jupyter(program, kernel);
    }

    private static JitlakeException missing(String program, String what, String packageName) {
        return new JitlakeException(program + " has no " + what + ". Install it in that environment:\n"
                + "  micromamba install -c conda-forge " + packageName
                + "\nIf that is no conda environment, make one:\n"
                + NEW_ENVIRONMENT);
    }

    /** What a command prints, if it succeeds. */
    private static Optional<String> ask(List<String> command) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
        process.getOutputStream().close();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        return process.waitFor() == 0 ? Optional.of(printed) : Optional.empty();
    }

    /**
     * Serves JupyterLab on a folder, with the examples in it, until the server or this process ends.
     *
     * @param port null for the first free one from 8888
     */
    public void serve(Path lake, Path folder, @Nullable Integer port, boolean opensBrowser)
            throws IOException, InterruptedException {
        List<Path> copied = Examples.copyTo(folder);
        if (!copied.isEmpty()) {
            // JupyterLab hides the charts and styles in a saved notebook that it does not trust.
            List<String> trust = new ArrayList<>(List.of(program, "trust"));
            copied.forEach(file -> trust.add(file.toAbsolutePath().toString()));
            ask(trust);
        }
        List<String> arguments = new ArrayList<>(List.of("lab", "--allow-root"));
        arguments.addAll(LOCAL_ONLY);
        arguments.add("--ServerApp.root_dir=" + folder.toAbsolutePath());
        arguments.add("--MappingKernelManager.default_kernel_name=" + Kernel.NAME);
        if (port != null) {
            arguments.addAll(List.of("--ServerApp.port=" + port, "--ServerApp.port_retries=0"));
        }
        if (!opensBrowser) {
            arguments.add("--no-browser");
        }
        run(arguments, lake, "JupyterLab failed");
    }

    /** Runs notebooks from top to bottom, and saves each one's outputs in it. Stops at the first error. */
    public void execute(Path lake, List<Path> notebooks) throws IOException, InterruptedException {
        for (Path notebook : notebooks) {
            if (!Files.isRegularFile(notebook)) {
                throw new JitlakeException("there is no notebook " + notebook);
            }
        }
        for (Path notebook : notebooks) {
            run(
                    List.of(
                            "nbconvert",
                            "--to=notebook",
                            "--execute",
                            "--inplace",
                            // The kernel sends each piece of a printf apart. --coalesce-streams would run too early.
                            "--Exporter.preprocessors=nbconvert.preprocessors.CoalesceStreamsPreprocessor",
                            "--ExecutePreprocessor.record_timing=False",
                            "--ExecutePreprocessor.kernel_name=" + Kernel.NAME,
                            // nbconvert reads each name as a pattern.
                            notebook.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]")),
                    lake,
                    notebook + " failed, and is unchanged");
        }
    }

    private void run(List<String> arguments, Path lake, String failure) throws IOException, InterruptedException {
        Settings settings = Settings.write(kernel, lake);
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(arguments);
        command.add(settings.option());
        String own = ask(List.of(program, "--config-dir"))
                .orElseThrow(() -> new JitlakeException(program + " --config-dir failed"));
        if (Tethered.run(command, settings.environment(Path.of(own.strip()))) != 0) {
            throw new JitlakeException(failure + "; Jupyter's messages above say why");
        }
    }
}
