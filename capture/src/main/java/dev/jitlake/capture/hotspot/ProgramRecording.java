package dev.jitlake.capture.hotspot;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.files.Digests;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.hotspot.jmh.CompilerFiles;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.schemas.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records a real program. The options travel in JAVA_TOOL_OPTIONS, so they reach every JVM that it starts, and each
 * JVM names its files after its process id. JMH is started in its own way; see {@link JmhLaunch}.
 */
public final class ProgramRecording implements AgentHost {
    /** The results that JMH leaves in a shard. */
    public static final String JMH_RESULTS = JmhCommand.RESULT_FILE;

    static final String LOG_FILE = "hotspot-%p-%t.log";

    private final List<String> command;
    private final JavaCommand parsed;
    private final Jdk jdk;
    private final boolean isJdkChosen;
    private final TopTier topTier;
    private final Set<Recorder> recorders;
    private final @Nullable JmhCommand jmh;
    private final Consumer<String> warnings;

    /** With a null {@code javaHome}, the command chooses its JDK. */
    public ProgramRecording(
            List<String> command,
            @Nullable Path javaHome,
            TopTier topTier,
            Set<Recorder> recorders,
            Sweep sweep,
            Consumer<String> warnings) {
        this.warnings = warnings;
        this.command = new ArrayList<>(command);
        this.recorders = EnumSet.copyOf(recorders);
        parsed = JavaCommand.parse(command, System.getenv());
        isJdkChosen = javaHome != null;
        this.topTier = topTier;
        Jdk installed;
        if (javaHome == null) {
            installed = parsed.isJava() ? Jdk.of(command.get(0)) : Jdk.at(Path.of(System.getProperty("java.home")));
        } else {
            installed = Jdk.at(javaHome);
            // The command itself is looked up on our PATH, not on the one that it is given.
            Path tool = installed.home().resolve("bin").resolve(parsed.isJava() ? "java" : command.get(0));
            if (Files.isRegularFile(tool)) {
                this.command.set(0, tool.toString());
            }
        }
        jdk = topTier.on(installed, parsed);
        jdk.check(sweep);
        for (String flag :
                Stream.concat(sweep.names().stream(), Stream.of("LogFile")).toList()) {
            if (parsed.sets(flag) && !flag.equals("CompileCommand")) {
                throw new UsageException("the command sets " + flag + " itself, which would override the capture");
            }
        }
        jmh = JmhCommand.of(this.command, parsed);
        if (jmh != null && !jmh.withoutResultOptions().equals(jmh.arguments())) {
            warnings.accept("-rf and -rff are set aside: each shard keeps its results in " + JmhCommand.RESULT_FILE);
        } else if (jmh == null && parsed.classpath().stream().anyMatch(JmhCommand::holdsBenchmarks)) {
            warnings.accept(
                    "the program holds JMH benchmarks, but their forks are labelled and their results are sure to"
                            + " be kept only with: java -cp CLASSPATH " + JmhCommand.MAIN);
        }
    }

    /** True if a second copy of the program would refuse to start, as JMH does. */
    public boolean runsAlone() {
        return jmh != null && !parsed.vmOptions().contains("-Djmh.ignoreLock=true");
    }

    /** Whether the command starts JMH itself, so that its forks are known. */
    public boolean isJmh() {
        return jmh != null;
    }

    /** Whether the command names its JDK, or was given one. A script may choose any. */
    public boolean isJdkKnown() {
        return isJdkChosen || parsed.isJava();
    }

    /** The program with nothing recording. JMH writes its results to the file, and fails if a benchmark does. */
    public ProcessBuilder unrecorded(Path jmhResults) {
        if (jmh == null) {
            return process(command);
        }
        List<String> words = new ArrayList<>(command.subList(0, parsed.programIndex() + 1));
        words.addAll(List.of("-rf", "json", "-rff", jmhResults.toString(), "-foe", "true"));
        words.addAll(jmh.withoutResultAndErrorOptions());
        return process(words);
    }

    @Override
    public Jdk jdk() {
        return jdk;
    }

    @Override
    public int tier() {
        return JitCompiler.C2.tier;
    }

    @Override
    public Map<String, String> labels() {
        JitCompiler compiler = topTier.compiler();
        return compiler == null
                ? Map.of("target", parsed.program())
                : Map.of("target", parsed.program(), "compiler", compiler.toString());
    }

    @Override
    public List<String> classpath() {
        return Stream.concat(Stream.of("jrt:" + jdk.home()), parsed.classpath().stream())
                .toList();
    }

    @Override
    public Map<String, String> settings() {
        List<String> jars = Stream.concat(parsed.classpath().stream().map(File::new), topTier.jarFiles())
                .filter(File::isFile)
                .map(jar -> jar + " " + jar.length() + " " + jar.lastModified())
                .toList();
        // A command line may hold secrets, so it is not written out.
        return Map.of(
                "--java", jdk.toString(),
                "--record", recorders.toString(),
                "digest of the command", Digests.of(String.join("\0", command) + parsed.program() + parsed.vmOptions()),
                "digest of its jars", Digests.of(jars.toString()));
    }

    @Override
    public void record(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        launch(flags, folder, children, null);
    }

    @Override
    public void host(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children, AgentLaunch agent)
            throws IOException, InterruptedException, ShardFailure {
        launch(flags, folder, children, agent);
    }

    private void launch(List<Sweep.Flag> flags, Path folder, ChildProcesses children, @Nullable AgentLaunch agent)
            throws IOException, InterruptedException, ShardFailure {
        Path work = children.newScratchFolder();
        try {
            List<String> options = options(flags, folder, work);
            List<String> withAgent = new ArrayList<>(options);
            if (agent != null) {
                withAgent.addAll(agent.programOptions(folder, work));
            }
            if (jmh == null) {
                recordProgram(withAgent, folder, children);
            } else {
                JmhLaunch launch = new JmhLaunch(jmh, folder);
                recordJmh(launch, launch.prepare(options, withAgent, work), children);
            }
            if (topTier.compiler() == JitCompiler.GRAAL && Graal.signLogs(folder) == 0) {
                warnings.accept("the program ended before Graal had compiled anything; let it run longer, or have it"
                        + " wait for each compilation with --flag BackgroundCompilation=false");
            }
        } finally {
            Folders.delete(work);
        }
    }

    private void recordProgram(List<String> options, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        ProcessBuilder builder = process(command);
        addOptions(builder, "JAVA_TOOL_OPTIONS", options);
        // A script or a main class of the user's may run JMH, and the next shard would overwrite its results.
        File results = JmhCommand.resultFileOf(command).toFile();
        long modifiedBefore = results.lastModified();
        boolean isTraced;
        try {
            run(builder, children, pid -> {});
        } finally {
            ProgramTraces.dropSecondRecordings(folder);
            ProgramTraces.fetchThreadFiles(folder);
            Manifest.add(folder, Manifest.COMPILER_FILES, CompilerFiles.namedByTracesIn(folder));
            isTraced = ProgramTraces.areIn(folder);
            MainClasses.in(folder).label(folder);
        }
        if (!isTraced) {
            throw new ShardFailure("the program left no trace: it started no JVM, or cleared JAVA_TOOL_OPTIONS");
        }
        if (results.isFile() && results.lastModified() != modifiedBefore) {
            Files.copy(results.toPath(), folder.resolve(JmhCommand.RESULT_FILE));
        }
    }

    /** Appends options to an environment variable that VMs read. */
    public static void addOptions(ProcessBuilder builder, String variable, List<String> options) {
        String words = options.stream().map(ProgramRecording::quoted).collect(Collectors.joining(" "));
        builder.environment().merge(variable, words, (theirs, ours) -> theirs + " " + ours);
    }

    /** One word, to a VM that reads such a variable and to a shell alike. */
    public static String quoted(String text) {
        return "'" + text.replace("'", "'\"'\"'") + "'";
    }

    private void recordJmh(JmhLaunch launch, List<String> words, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        AtomicLong launcher = new AtomicLong();
        try {
            run(process(words), children, launcher::set);
        } finally {
            launch.label(launcher.get());
            for (Path below : Folders.list(launch.shard())) {
                if (Files.isDirectory(below)) {
                    ProgramTraces.fetchThreadFiles(below);
                }
            }
        }
        launch.requireResult();
        if (launch.hasFailedForks()) {
            warnings.accept("a fork failed, and is in no result; JMH's output says why");
        }
    }

    private static void run(ProcessBuilder builder, ChildProcesses children, LongConsumer onStart)
            throws IOException, InterruptedException, ShardFailure {
        int status = children.run(builder, onStart);
        if (status != 0) {
            throw new ShardFailure("the program exited with status " + status);
        }
    }

    private List<String> options(List<Sweep.Flag> flags, Path folder, Path work) throws IOException {
        List<String> options = new ArrayList<>(jdk.options(flags));
        if (recorders.contains(Recorder.LOG)) {
            options.addAll(List.of("-XX:+LogCompilation", "-XX:LogFile=" + folder.resolve(LOG_FILE)));
        }
        if (topTier.compiler() == JitCompiler.GRAAL) {
            options.addAll(Graal.logOptions(jdk, folder));
        }
        if (recorders.contains(Recorder.JFR)) {
            Path jfrSettings = Recorder.writeJfrSettings(work);
            // Without it, a sample in compiled code is put down to the frames of the next safepoint.
            options.add(1, "-XX:+DebugNonSafepoints");
            if (!setsJfrOptions(flags)) {
                // By default the chunks lie open to all in the temporary folder, and stay if the VM is killed.
                options.add("-XX:FlightRecorderOptions=repository=\"" + work + "\"");
            }
            // JDK 17 does not expand %p here, but given a folder it makes up a name with the process id.
            options.add(
                    "-XX:StartFlightRecording=settings=\"" + jfrSettings + "\",maxsize=0,filename=\"" + folder + "\"");
            options.add("-Xlog:jfr+startup=off");
        }
        return options;
    }

    private boolean setsJfrOptions(List<Sweep.Flag> flags) {
        String name = "FlightRecorderOptions";
        return parsed.sets(name)
                || System.getenv().getOrDefault("JAVA_TOOL_OPTIONS", "").contains(name)
                || flags.stream().anyMatch(flag -> flag.name().equals(name));
    }

    private ProcessBuilder process(List<String> words) {
        ProcessBuilder builder = new ProcessBuilder(words).inheritIO();
        Map<String, String> environment = builder.environment();
        if (isJdkChosen) {
            environment.put("JAVA_HOME", jdk.home().toString());
            environment.merge(
                    "PATH", jdk.home().resolve("bin").toString(), (theirs, ours) -> ours + File.pathSeparator + theirs);
        }
        return builder;
    }
}
