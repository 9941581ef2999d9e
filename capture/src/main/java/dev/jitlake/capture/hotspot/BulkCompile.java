package dev.jitlake.capture.hotspot;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.files.MethodAccount;
import dev.jitlake.capture.hotspot.TargetClass.Member;
import dev.jitlake.capture.hotspot.driver.Protocol.Outcome;
import dev.jitlake.capture.hotspot.driver.Protocol.Plan;
import dev.jitlake.capture.hotspot.driver.Protocol.PlannedClass;
import dev.jitlake.capture.hotspot.driver.Protocol.PlannedMethod;
import dev.jitlake.capture.hotspot.driver.Protocol.Verdict;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Forces every method of a target through one compiler, and accounts for each. */
public final class BulkCompile implements AgentHost {
    private static final int MAX_RESTARTS = 50;

    private final DriverVm vm;
    private final String digest;
    private final int shardSize;
    private final List<List<TargetClass>> shards;
    private final Consumer<String> warnings;

    /**
     * How to compile.
     *
     * @param shardSize methods for one VM; a class is never split
     * @param initializerLimit after which a static initializer counts as hung
     */
    public record Options(JitCompiler compiler, Set<Recorder> recorders, int shardSize, Duration initializerLimit) {}

    public BulkCompile(Jdk jdk, Target target, Options options, Sweep sweep, Consumer<String> warnings) {
        this(jdk, target, options, sweep, UnaryOperator.identity(), warnings);
    }

    /** @param sample chooses among the methods, which it is given as {@code type::name(descriptor)} */
    public BulkCompile(
            Jdk jdk,
            Target target,
            Options options,
            Sweep sweep,
            UnaryOperator<List<String>> sample,
            Consumer<String> warnings) {
        this.warnings = warnings;
        jdk.check(sweep);
        warnOfIgnoredFlags(jdk, options.compiler(), sweep, warnings);
        TargetScan scan = new TargetScan(target, jdk, warnings);
        vm = new DriverVm(
                jdk, target, options.compiler(), EnumSet.copyOf(options.recorders()), options.initializerLimit());
        digest = scan.digest();
        shardSize = options.shardSize();
        Set<String> chosen = Set.copyOf(sample.apply(scan.classes().stream()
                .flatMap(type -> type.compilable().stream().map(type::nameOf))
                .toList()));
        shards = split(scan.classes().stream().map(type -> type.only(chosen)).toList(), shardSize);
    }

    private static void warnOfIgnoredFlags(Jdk jdk, JitCompiler compiler, Sweep sweep, Consumer<String> warnings) {
        JitCompiler other = compiler == JitCompiler.C1 ? JitCompiler.C2 : JitCompiler.C1;
        sweep.names().stream()
                .filter(flag -> jdk.belongsTo(flag, other))
                .forEach(flag -> warnings.accept(flag + " is a flag of " + other + ", and " + compiler + " ignores it"
                        + jdk.counterpartOf(flag)
                                .map(twin -> "; did you mean " + twin + "?")
                                .orElse("")));
    }

    private static List<List<TargetClass>> split(List<TargetClass> classes, int shardSize) {
        List<List<TargetClass>> shards = new ArrayList<>();
        int methods = 0;
        for (TargetClass type : classes) {
            int more = type.compilable().size();
            if (shards.isEmpty() || (more > 0 && methods > 0 && methods + more > shardSize)) {
                shards.add(new ArrayList<>());
                methods = 0;
            }
            shards.get(shards.size() - 1).add(type);
            methods += more;
        }
        return shards;
    }

    @Override
    public Jdk jdk() {
        return vm.jdk();
    }

    @Override
    public int tier() {
        return vm.compiler().tier;
    }

    @Override
    public Map<String, String> labels() {
        return Map.of("target", vm.target().name(), "compiler", vm.compiler().toString());
    }

    @Override
    public List<String> classpath() {
        return Stream.concat(Stream.of("jrt:" + vm.jdk().home()), vm.target().classpath().stream())
                .toList();
    }

    @Override
    public boolean seesCutCompilations() {
        return vm.compiler() == JitCompiler.C2 && vm.recorders().contains(Recorder.LOG);
    }

    @Override
    public Map<String, String> settings() {
        return Map.of(
                "--java", vm.jdk().toString(),
                "--compiler", vm.compiler().toString(),
                "--record", vm.recorders().toString(),
                "--shard-size", Integer.toString(shardSize),
                "class path", vm.target().classpath().toString(),
                "digest of the classes", digest);
    }

    @Override
    public List<Integer> shardSizes() {
        return shards.stream()
                .map(shard ->
                        shard.stream().mapToInt(type -> type.methods().size()).sum())
                .toList();
    }

    @Override
    public void record(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        drive(shard, flags, folder, children, null).writeTo(folder);
    }

    @Override
    public void host(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children, AgentLaunch agent)
            throws IOException, InterruptedException, ShardFailure {
        drive(shard, flags, folder, children, agent);
    }

    private MethodAccount drive(
            int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children, @Nullable AgentLaunch agent)
            throws IOException, InterruptedException, ShardFailure {
        MethodAccount account = new MethodAccount();
        List<PlannedClass> plan = new ArrayList<>();
        for (TargetClass type : shards.get(shard)) {
            for (Member method : type.methods()) {
                if (method.skipCause() != null) {
                    account.add(method.skipCause(), type.name(), method.name(), method.descriptor(), "");
                }
            }
            if (!type.compilable().isEmpty()) {
                plan.add(planned(type));
            }
        }
        Set<String> barred = new TreeSet<>();
        List<Verdict> verdicts = vm.run(new Plan(plan, barred), flags, folder, children, agent);
        while (!verdicts.isEmpty() && verdicts.get(0).outcome().endsTheVm()) {
            Verdict blame = verdicts.get(0);
            if (!barred.add(blame.detail()) || barred.size() > MAX_RESTARTS) {
                throw new ShardFailure("more than " + MAX_RESTARTS + " static initializers hang or exit");
            }
            for (PlannedClass type : List.copyOf(plan)) {
                if (type.name().equals(blame.detail())) {
                    enter(new Verdict(blame.type(), blame.method(), blame.outcome(), ""), type, Set.of(), account);
                    plan.remove(type);
                }
            }
            verdicts = vm.run(new Plan(plan, barred), flags, folder, children, agent);
        }
        Set<String> cut =
                agent == null && seesCutCompilations() ? UnloadedTraps.rootsIn(folder.resolve(DriverVm.LOG)) : Set.of();
        if (agent != null) {
            warnOfLostClasses(verdicts, plan);
        }
        verdicts.forEach(verdict -> enter(verdict, plan.get(verdict.type()), cut, account));
        return account;
    }

    /** An experiment keeps no account, and its sample would shrink unseen. */
    private void warnOfLostClasses(List<Verdict> verdicts, List<PlannedClass> plan) {
        List<Verdict> lost = verdicts.stream()
                .filter(verdict -> verdict.method() == Verdict.WHOLE_CLASS)
                .toList();
        if (!lost.isEmpty()) {
            warnings.accept(
                    lost.size() + " of " + plan.size() + " classes do not load or initialize and are left out, such as "
                            + plan.get(lost.get(0).type()).name() + " ("
                            + lost.get(0).detail() + "); --classpath adds what a jar depends on");
        }
    }

    private static PlannedClass planned(TargetClass type) {
        return new PlannedClass(
                type.name(),
                type.compilable().stream()
                        .map(method -> new PlannedMethod(method.name(), method.descriptor()))
                        .toList());
    }

    private static void enter(Verdict verdict, PlannedClass type, Set<String> cut, MethodAccount account) {
        String outcome = verdict.outcome() == Outcome.COMPILED
                ? MethodAccount.COMPILED
                : verdict.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        List<PlannedMethod> methods = verdict.method() == Verdict.WHOLE_CLASS
                ? type.methods()
                : List.of(type.methods().get(verdict.method()));
        for (PlannedMethod method : methods) {
            boolean isCut = verdict.outcome() == Outcome.COMPILED
                    && cut.contains(String.join(" ", type.name(), method.name(), method.descriptor()));
            account.add(
                    outcome,
                    type.name(),
                    method.name(),
                    method.descriptor(),
                    isCut ? MethodAccount.CUT_SHORT : verdict.detail());
        }
    }
}
