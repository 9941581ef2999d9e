package dev.jitlake.capture.dotnet;

import static java.util.stream.Collectors.toMap;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.MethodAccount;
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
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Forces every method of some assemblies through RyuJIT, one process for each assembly, and accounts for each. */
public final class AssemblyCompile implements Workload {
    /** In a shard's folder. */
    public static final String TRACE = "dotnet" + EventPipe.SUFFIX;

    /** Named like the trace, so that ingest pairs what a JIT prints, such as inline data, with it. */
    private static final String OUTPUT = "dotnet.txt";

    private static final String FAILURES = "failures.tsv";

    /**
     * What an experiment changes.
     *
     * @param driverSources further C# files of the driver
     * @param shards makes the shards of the assemblies
     */
    public record Variant(List<URL> driverSources, UnaryOperator<List<TargetAssembly>> shards) {
        public static final Variant NONE = new Variant(List.of(), UnaryOperator.identity());
    }

    private final Framework framework;
    private final Driver driver;
    private final List<TargetAssembly> targets = new ArrayList<>();
    private final List<TargetAssembly> shards;
    private final Set<Path> folders = new TreeSet<>();
    private final Sweep sweep;
    private final SizeTables sizes;

    /** Each of {@code assemblies} is a path, or the name of one of the runtime's libraries. */
    public AssemblyCompile(
            Optional<Installation> dotnet,
            List<String> assemblies,
            Sweep sweep,
            SizeTables sizes,
            Variant variant,
            Consumer<String> warnings) {
        this.sweep = sweep;
        this.sizes = sizes;
        Knobs.check(sweep);
        Installation installation = dotnet.orElseThrow(Installation::missing);
        framework = installation.newestFramework();
        try {
            Set<Path> files = new TreeSet<>();
            for (String assembly : assemblies) {
                files.add(TargetAssembly.locate(assembly, framework));
            }
            files.forEach(file -> folders.add(Folders.parentOf(file)));
            Knobs.warnOfIgnored(sweep, framework, warnings);
            try (ChildProcesses tools = new ChildProcesses()) {
                driver = new Driver(installation, framework, variant.driverSources(), tools);
                driver.list(List.copyOf(files), tools).forEach(target -> admit(target, warnings));
            }
        } catch (IOException e) {
            throw new JitlakeException("cannot prepare the driver: " + JitlakeException.causeOf(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JitlakeException("interrupted", e);
        }
        if (targets.isEmpty()) {
            throw new JitlakeException("there is no method to compile");
        }
        shards = variant.shards().apply(targets);
    }

    private void admit(TargetAssembly target, Consumer<String> warnings) {
        if (target.compilableTokens().isEmpty()) {
            warnings.accept(target.module() + " has no method to compile. If it only forwards types, name the assembly"
                    + " that defines them, such as System.Private.Xml for System.Xml");
        } else {
            targets.add(target);
        }
    }

    @Override
    public Map<String, String> labels() {
        return Knobs.labels(sweep);
    }

    /** Tokens are unique only within an assembly, so each is a target of its own. */
    @Override
    public Map<String, String> labels(int shard) {
        return Map.of("target", shards.get(shard).name());
    }

    @Override
    public List<String> forcedModules(int shard) {
        return List.of(shards.get(shard).module());
    }

    @Override
    public Map<String, String> settings() {
        return Map.of(
                "--dotnet",
                framework.toString(),
                "--assembly",
                targets.stream()
                        .map(target -> target.module() + " " + target.build())
                        .toList()
                        .toString());
    }

    @Override
    public List<Integer> shardSizes() {
        return shards.stream().map(target -> target.methods().size()).toList();
    }

    @Override
    public void record(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        Path work = Files.createDirectory(folder.resolve("jitlake-work"));
        Path failures = work.resolve(FAILURES);
        ProcessBuilder process = untraced(shard, flags, work);
        EventPipe.JIT.enable(framework, folder.resolve(TRACE), process.environment());
        // Again, as a knob wins over what tracing sets.
        Knobs.set(flags, process.environment());
        Knobs.writeTo(folder, Map.of(), process.environment());

        Path output = folder.resolve(OUTPUT);
        int status = children.run(
                process.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(output.toFile()));
        if (status != 0 || !Files.exists(failures)) {
            throw new ShardFailure("the runtime ended early, with status " + status + "; see " + OUTPUT + " there");
        }
        if (!Files.exists(folder.resolve(TRACE))) {
            throw new ShardFailure("the runtime wrote no trace; a knob turns its diagnostics off");
        }
        if (Files.size(output) == 0) {
            Files.delete(output);
        }
        account(shards.get(shard), Files.readAllLines(failures)).writeTo(folder);
        sizes.write(folder.resolve(TRACE), folder.resolve("il-sizes.tsv"));
    }

    /** The tokens that the driver asks for, in its order. */
    public List<String> plan(int shard) {
        return shards.get(shard).compilableTokens();
    }

    /** Puts the driver into a folder, and returns the process that compiles a shard with nothing recording. */
    public ProcessBuilder untraced(int shard, List<Sweep.Flag> flags, Path work) throws IOException {
        TargetAssembly target = shards.get(shard);
        Path plan = Files.write(work.resolve("plan.txt"), plan(shard));
        ProcessBuilder process = driver.install(
                work,
                Stream.concat(
                        Stream.of(
                                "compile",
                                plan,
                                work.resolve(FAILURES),
                                target.file(),
                                Folders.parentOf(target.file())),
                        folders.stream()));
        Map<String, String> environment = process.environment();
        // Precompiled code would stand in for a compilation, and tiering would give unoptimized code.
        environment.put("DOTNET_ReadyToRun", "0");
        environment.put("DOTNET_TieredCompilation", "0");
        Knobs.set(flags, environment);
        return process;
    }

    private static MethodAccount account(TargetAssembly target, List<String> failureLines) {
        Map<String, String[]> failures =
                failureLines.stream().map(line -> line.split("\t", -1)).collect(toMap(row -> row[0], row -> row));
        MethodAccount account = new MethodAccount();
        for (TargetAssembly.Method method : target.methods()) {
            String[] failure = failures.get(method.token());
            String planned = method.isCompilable() ? MethodAccount.COMPILED : method.skipCause();
            account.add(
                    failure == null ? planned : failure[1],
                    method.type(),
                    method.name(),
                    method.token(),
                    failure == null ? "" : failure[2]);
        }
        return account;
    }
}
