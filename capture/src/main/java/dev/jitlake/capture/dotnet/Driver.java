package dev.jitlake.capture.dotnet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;

/** Driver.cs, built for one runtime by the SDK's C# compiler alone: no project, no restore and no network. */
final class Driver {
    private static final List<String> SOURCES = List.of("Driver.cs", "TypeArguments.cs");
    private static final String NAME = "Jitlake.Driver";
    private static final List<String> REFERENCES = List.of(
            "System.Private.CoreLib", "System.Runtime", "System.Reflection.Metadata", "System.Collections.Immutable");
    private static final String CONFIGURATION = """
            {"runtimeOptions": {
              "framework": {"name": "Microsoft.NETCore.App", "version": "%s"}, "rollForward": "Disable"}}
            """;

    private final Installation dotnet;
    private final Framework framework;
    private final byte[] image;

    Driver(Installation dotnet, Framework framework, List<URL> moreSources, ChildProcesses tools)
            throws IOException, InterruptedException {
        Path scratch = tools.newScratchFolder();
        this.dotnet = dotnet;
        this.framework = framework;
        List<String> arguments = new ArrayList<>(List.of(dotnet.csharpCompiler().toString()));
        arguments.addAll(List.of("-nologo", "-noconfig", "-nostdlib", "-optimize", "-deterministic"));
        REFERENCES.forEach(name -> arguments.add("-r:\"" + framework.folder().resolve(name + ".dll") + "\""));
        arguments.add("-out:" + NAME + ".dll");
        for (URL source : Stream.concat(SOURCES.stream().map(Driver.class::getResource), moreSources.stream())
                .toList()) {
            String name = FilenameUtils.getName(source.getPath());
            PathUtils.copyFile(source, scratch.resolve(name));
            arguments.add(name);
        }
        runToEnd(isolated(arguments.stream()).directory(scratch.toFile()), tools, "cannot build the driver");
        image = Files.readAllBytes(scratch.resolve(NAME + ".dll"));
    }

    /** Puts the driver into a folder, and returns the process that would run it. */
    ProcessBuilder install(Path folder, Stream<?> arguments) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(
                folder.resolve(NAME + ".runtimeconfig.json"), CONFIGURATION.replace("%s", framework.version()));
        return isolated(Stream.concat(Stream.of(Files.write(folder.resolve(NAME + ".dll"), image)), arguments));
    }

    /** Reads the methods of assemblies, without running any of their code. */
    List<TargetAssembly> list(List<Path> assemblies, ChildProcesses tools) throws IOException, InterruptedException {
        Path scratch = tools.newScratchFolder();
        Path lists = Files.createDirectory(scratch.resolve("lists"));
        runToEnd(
                install(scratch, Stream.concat(Stream.of("list", lists), assemblies.stream())),
                tools,
                "cannot list the methods");
        List<TargetAssembly> targets = new ArrayList<>();
        for (Path assembly : assemblies) {
            targets.add(TargetAssembly.parse(assembly, Files.readAllLines(lists.resolve(targets.size() + ".tsv"))));
        }
        return targets;
    }

    /** A knob left in the user's shell would change the results, and no label would say so. */
    private ProcessBuilder isolated(Stream<?> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(dotnet.launcher()), arguments)
                .map(String::valueOf)
                .toList());
        Map<String, String> environment = builder.environment();
        environment
                .keySet()
                .removeIf(name -> name.startsWith(Knobs.PREFIX)
                        || name.startsWith(Knobs.OLD_PREFIX)
                        || name.startsWith("CORECLR_"));
        environment.put("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        // Otherwise the runtime needs ICU, which slim systems lack.
        environment.put("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        return builder;
    }

    private void runToEnd(ProcessBuilder builder, ChildProcesses tools, String failure)
            throws IOException, InterruptedException {
        Path output = tools.newScratchFolder().resolve("output.txt");
        try {
            int status = tools.run(builder.redirectErrorStream(true).redirectOutput(output.toFile()));
            if (status != 0) {
                String text = new String(Files.readAllBytes(output), UTF_8).strip();
                throw new ShardFailure(text.lines().findFirst().orElse("exit status " + status));
            }
        } catch (ShardFailure e) {
            throw new JitlakeException(failure + " with " + framework + ": " + e.getMessage(), e);
        }
    }
}
