package dev.jitlake.lab.dotnet;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.dotnet.AssemblyCompile;
import dev.jitlake.capture.dotnet.AssemblyCompile.Variant;
import dev.jitlake.capture.dotnet.Installation;
import dev.jitlake.capture.dotnet.TargetAssembly;
import dev.jitlake.capture.dotnet.TargetAssembly.Method;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.lab.marginal.MarginalOptions;
import dev.jitlake.lab.marginal.StepSummary;
import dev.jitlake.lab.steps.StepsWriter;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** {@code capture dotnet --marginal}: force-compiles a sample of methods, and measures each inline of each. */
public final class MarginalAssemblies implements Workload {
    private static final int OLDEST_RUNTIME = 8;

    /** A capture resumes by shards, and code that was replaced is never freed. */
    private static final int SHARD_SIZE = 250;

    /** What the profiled processes print. Ingest passes over a file of this name. */
    private static final String OUTPUT = "jitlake-output.txt";

    private record Root(TargetAssembly assembly, Method method) {
        /** A token changes with every build, so overloads share a name and are sampled together. */
        String name() {
            return assembly.module() + " " + method.type() + "::" + method.name();
        }
    }

    private final MarginalOptions options;
    private final Consumer<String> messages;
    private final Profiler profiler;
    private final AssemblyCompile natural;

    /**
     * @param forced makes the capture of the natural compiles
     * @param environment the user's
     */
    public MarginalAssemblies(
            Optional<Installation> dotnet,
            Function<Variant, AssemblyCompile> forced,
            MarginalOptions options,
            Map<String, String> environment,
            Consumer<String> messages) {
        dotnet.filter(installation -> installation.newestMajorVersion() < OLDEST_RUNTIME)
                .ifPresent(old -> {
                    throw new JitlakeException("--marginal needs .NET " + OLDEST_RUNTIME + " or later, and the newest"
                            + " runtime in " + old.root() + " is " + old.newestMajorVersion());
                });
        this.options = options;
        this.messages = messages;
        profiler = new Profiler(environment, "--marginal");
        natural = forced.apply(new Variant(ProfiledDriver.SOURCES, assemblies -> shards(assemblies, options)));
    }

    private static List<TargetAssembly> shards(List<TargetAssembly> assemblies, MarginalOptions options) {
        List<Root> sample = options.sample()
                .of(
                        assemblies.stream()
                                .flatMap(assembly -> assembly.methods().stream()
                                        .filter(Method::isCompilable)
                                        .map(method -> new Root(assembly, method)))
                                .toList(),
                        Root::name);
        List<TargetAssembly> shards = new ArrayList<>();
        for (TargetAssembly assembly : assemblies) {
            List<Method> methods = sample.stream()
                    .filter(root -> root.assembly().file().equals(assembly.file()))
                    .map(Root::method)
                    .toList();
            for (int from = 0; from < methods.size(); from += SHARD_SIZE) {
                List<Method> part = methods.subList(from, Math.min(from + SHARD_SIZE, methods.size()));
                shards.add(new TargetAssembly(assembly.file(), assembly.build(), part));
            }
        }
        return shards;
    }

    @Override
    public Map<String, String> labels() {
        return natural.labels();
    }

    @Override
    public Map<String, String> labels(int shard) {
        return natural.labels(shard);
    }

    @Override
    public List<String> forcedModules(int shard) {
        return natural.forcedModules(shard);
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>(natural.settings());
        settings.putAll(options.settings());
        return settings;
    }

    @Override
    public List<Integer> shardSizes() {
        return natural.shardSizes();
    }

    @Override
    public List<String> summary(Path folder) {
        return StepSummary.of(folder);
    }

    @Override
    public void record(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        natural.record(shard, flags, folder, children);
        Path trace = folder.resolve(AssemblyCompile.TRACE);
        List<NaturalCompile> roots = NaturalCompile.in(trace, natural.plan(shard));

        Path work = children.newScratchFolder();
        Path output = Files.createFile(folder.resolve(OUTPUT));
        ProcessBuilder process = natural.untraced(shard, flags, work);
        profiler.attach(process, work);
        List<RootResult> results = new ProfiledDriver(process, work, output, children, messages)
                .measure(roots.stream().map(NaturalCompile::token).toList(), rounds(roots));
        if (Files.size(output) == 0) {
            Files.delete(output);
        }
        List<MeasuredRoot> measured = IntStream.range(0, roots.size())
                .mapToObj(at -> results.get(at).against(roots.get(at), options.maxInlines()))
                .toList();
        StepsWriter.write(trace, measured);
    }

    private List<List<Integer>> rounds(List<NaturalCompile> roots) {
        int most = roots.stream().mapToInt(root -> root.inlines().size()).max().orElse(0);
        return options.rounds(IntStream.rangeClosed(0, Math.min(most, options.maxInlines()))
                .boxed()
                .toList());
    }
}
