package dev.jitlake.cli.capture;

import dev.jitlake.capture.Workload;
import dev.jitlake.capture.hotspot.AgentHost;
import dev.jitlake.capture.hotspot.BulkCompile;
import dev.jitlake.capture.hotspot.Jdk;
import dev.jitlake.capture.hotspot.JitCompiler;
import dev.jitlake.capture.hotspot.ProgramRecording;
import dev.jitlake.capture.hotspot.Recorder;
import dev.jitlake.capture.hotspot.Target;
import dev.jitlake.capture.hotspot.TopTier;
import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.cli.common.SpanConverter;
import dev.jitlake.lab.frozen.FrozenProfiles;
import dev.jitlake.lab.marginal.MarginalOptions;
import dev.jitlake.lab.marginal.hotspot.MarginalCapture;
import dev.jitlake.lab.policy.Policy;
import dev.jitlake.lab.policy.PolicyCapture;
import dev.jitlake.lab.vm.Subject;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jitlake capture hotspot}. */
@Command(
        name = "hotspot",
        sortOptions = false,
        customSynopsis = {
            "jitlake capture hotspot (--module M | --jar J)... --compiler c1|c2",
            "                               [OPTIONS] --out DIR",
            "       jitlake capture hotspot [OPTIONS] --out DIR -- java -jar app.jar"
        },
        description = {
            "Force-compile every method of modules or jars, or record a real program, on a stock JDK 17 or later.",
            "Force-compiling runs the target's static initializers, with your rights: capture only code that you trust."
        },
        footer = {
            "",
            "Examples:",
            "  jitlake capture hotspot --out traces -- java -jar app.jar",
            "  jitlake capture hotspot --module java.sql --compiler c1 --out sql",
            "  jitlake capture hotspot --compiler graal --out g -- java -jar app.jar",
            "  jitlake capture hotspot --frozen --sweep MaxInlineSize=35,70 --out f -- ./app",
            "  jitlake capture hotspot --module java.sql --marginal --roots 200 --out m",
            "  jitlake capture hotspot --module java.sql --policy mine.sql --out p"
        })
final class CaptureHotspotCommand extends BaseCommand implements Callable<Integer> {
    private static final List<String> BULK_OPTIONS =
            List.of("--module", "--jar", "--package", "--classpath", "--shard-size", "--init-timeout");

    /** Each of these makes the capture an experiment in a live VM. */
    private static final List<String> EXPERIMENTS = List.of("--frozen", "--marginal", "--policy");

    @Option(names = "--module", paramLabel = "M", description = "A module of the JDK to compile.")
    List<String> modules = new ArrayList<>();

    @Option(names = "--jar", paramLabel = "J", description = "A jar, or a folder of class files, to compile.")
    List<Path> jars = new ArrayList<>();

    @Option(names = "--package", paramLabel = "P", description = "Compile only this package and those below it.")
    List<String> packages = new ArrayList<>();

    @Option(
            names = "--classpath",
            paramLabel = "PATH",
            split = "${sys:path.separator}",
            description = "What the jars depend on: loaded, but not compiled.")
    List<Path> dependencies = new ArrayList<>();

    @Option(
            names = "--compiler",
            paramLabel = "c1|c2|graal",
            description =
                    "The compiler to force the methods through, c1 or c2, or the top tier of a program, c2 or graal.")
    @Nullable
    JitCompiler compiler;

    @Option(
            names = "--graal-jars",
            paramLabel = "PATH",
            split = "${sys:path.separator}",
            description = "Graal's jars, or their folder, for --compiler graal on a JDK that is no GraalVM.")
    List<Path> graalJars = new ArrayList<>();

    @Option(
            names = "--record",
            paramLabel = "log,jfr",
            split = ",",
            hideParamSyntax = true,
            defaultValue = "log,jfr",
            description = "The traces to write. Default: both. jfr alone gives times that logging does not inflate.")
    Set<Recorder> recorders;

    @Option(
            names = "--java",
            paramLabel = "HOME",
            description = "The JDK to capture on. Default: the one that runs jitlake, or the program's.")
    @Nullable
    Path javaHome;

    @Mixin
    CaptureMixin shared;

    @Option(
            names = "--shard-size",
            paramLabel = "N",
            description = "Methods for each child VM. Default: 10000, and 500 in an experiment.")
    @Nullable
    Integer shardSize;

    @Option(
            names = "--init-timeout",
            paramLabel = "SECONDS",
            description = "Skip a class whose static initializer takes longer. Default: 30.")
    int initTimeout = 30;

    @Option(
            names = "--frozen",
            description = "Warm the program once, then compile its C2 methods again in that VM for each swept value.")
    boolean frozen;

    @Mixin
    MarginalMixin marginal;

    @Mixin
    PolicyMixin policy;

    @Option(
            names = "--after",
            paramLabel = "60s",
            converter = SpanConverter.class,
            description = "End the warm-up of an experiment after this long. Default: at the program's exit.")
    @Nullable
    Duration after;

    @Parameters(
            paramLabel = "COMMAND",
            description = "The program to record, after --. Every JVM that it starts is a run.")
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() {
        if (recorders.isEmpty()) {
            throw new UsageException("--record needs log, jfr or both");
        }
        CaptureMixin.requireProgramFirst(command);
        MarginalOptions steps = marginal.options();
        boolean isProgram = !command.isEmpty();
        boolean isExperiment = EXPERIMENTS.stream().anyMatch(this::isGiven);
        if (after != null && !(isExperiment && isProgram && !after.isZero())) {
            throw new UsageException(
                    "--after needs a time above 0s, a program after --, and " + String.join(" or ", EXPERIMENTS));
        }
        TopTier topTier = new TopTier(compiler, graalJars);
        if (compiler == JitCompiler.GRAAL && (isExperiment || !isProgram)) {
            throw new UsageException("--compiler graal records a program after --, as it runs. It does not go with "
                    + EXPERIMENTS.stream().filter(this::isGiven).findFirst().orElse("--module or --jar")
                    + ", which drives C1 or C2 through controls that were not checked on Graal");
        }
        if (isExperiment) {
            if (!recorders.contains(Recorder.LOG)) {
                throw new UsageException("--record jfr: an experiment in a live VM writes logs alone");
            }
            recorders = Set.of(Recorder.LOG);
        }
        AgentHost host = isProgram ? program(topTier) : bulk(isExperiment);
        return shared.capture(
                isExperiment ? experimentOn(new Subject(host, after), steps) : host, isProgram || isExperiment, this);
    }

    private Workload experimentOn(Subject subject, @Nullable MarginalOptions steps) {
        if (steps != null) {
            if (frozen || policy.file != null) {
                throw new UsageException((frozen ? "--frozen" : "--policy")
                        + " and --marginal are two experiments; capture them one at a time");
            }
            return new MarginalCapture(subject, steps, err()::println);
        }
        Policy own = policy.read();
        if (own != null) {
            PolicyCapture.requireFree(shared.labels.keySet());
            return new PolicyCapture(subject, own, frozen, marginal.sample(), err()::println);
        }
        return new FrozenProfiles(subject, shared.sweep().points(), shared.repeats, err()::println);
    }

    private boolean isGiven(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }

    private AgentHost program(TopTier topTier) {
        Optional<String> misplaced = compiler == JitCompiler.C1
                ? Optional.of("--compiler c1")
                : BULK_OPTIONS.stream().filter(this::isGiven).findFirst();
        if (misplaced.isPresent()) {
            throw new UsageException(misplaced.get()
                    + " is for force-compiling, and does not go with a program to run (" + command.get(0) + ")");
        }
        ProgramRecording program =
                new ProgramRecording(command, javaHome, topTier, recorders, shared.sweep(), this::warn);
        if (program.runsAlone() && shared.parallel != 1) {
            throw new UsageException(
                    "--parallel: JMH runs one launch at a time, since another would disturb its timings");
        }
        return program;
    }

    private AgentHost bulk(boolean isExperiment) {
        if (modules.isEmpty() && jars.isEmpty()) {
            throw new UsageException("give --module or --jar to force-compile, or a program to record after --");
        }
        if (compiler == null && !isExperiment) {
            throw new UsageException(
                    "give --compiler c1 or --compiler c2; MaxInlineSize and FreqInlineSize are flags of c2, C1MaxInlineSize of c1");
        }
        return new BulkCompile(
                Jdk.at(javaHome == null ? Path.of(System.getProperty("java.home")) : javaHome),
                new Target(modules, jars, packages, dependencies),
                new BulkCompile.Options(
                        compiler == null ? JitCompiler.C2 : compiler,
                        recorders,
                        CaptureMixin.positive(
                                "--shard-size", Objects.requireNonNullElse(shardSize, isExperiment ? 500 : 10_000)),
                        Duration.ofSeconds(CaptureMixin.positive("--init-timeout", initTimeout))),
                shared.sweep(),
                methods -> isExperiment ? marginal.sample().of(methods, name -> name) : methods,
                this::warn);
    }
}
