package dev.jitlake.capture.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.hotspot.driver.Driver;
import dev.jitlake.capture.hotspot.driver.Jvmci;
import dev.jitlake.capture.hotspot.driver.Protocol;
import dev.jitlake.capture.hotspot.driver.Protocol.Verdict;
import dev.jitlake.capture.hotspot.driver.VmInternals;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs the driver in a child VM. The VM works in a folder of its own below the shard's, where the target's
 * initializers may litter, and knows its files by relative paths, which keeps the user's out of the traces.
 */
record DriverVm(Jdk jdk, Target target, JitCompiler compiler, Set<Recorder> recorders, Duration initializerLimit) {
    static final String LOG = "hotspot.log";
    private static final String JFR = "hotspot.jfr";
    private static final String OUTPUT = "jitlake-output.txt";
    private static final String DIRECTIVES = "CompilerDirectivesFile";
    private static final String COMMANDS = "CompileCommandFile";
    private static final String NO_C1 = "{match: \"*.*\", c1: {Exclude: true}}";

    /** What stands before the first directive of a file that holds an array of them. */
    private static final Pattern ARRAY_START = Pattern.compile("(?s)(?:\\s|//[^\\n]*+|/\\*.*?\\*/)*+\\[");

    /** With an agent, the driver leaves the compiling to its controller. */
    List<Verdict> run(
            Protocol.Plan plan, List<Flag> flags, Path shard, ChildProcesses children, @Nullable AgentLaunch agent)
            throws IOException, InterruptedException, ShardFailure {
        Path work = shard.resolve("jitlake-work");
        Folders.delete(work);
        AgentLaunch.install(work.resolve("boot"));
        for (Class<?> type : Driver.classes()) {
            ClassCopy.install(type, work.resolve("driver"));
        }
        Recorder.writeJfrSettings(work);
        List<Flag> local = withFilesIn(work, flags, shard);
        Protocol.writePlan(work, plan);

        AtomicLong pid = new AtomicLong();
        int status;
        try {
            status = children.run(
                    Jdk.isolated(command(local, agent))
                            .directory(work.toFile())
                            .redirectOutput(shard.resolve(OUTPUT).toFile()),
                    pid::set);
        } finally {
            ThreadFiles.fetch(pid.get(), shard);
        }
        if (status == Protocol.COMPILERS_OFF) {
            throw new ShardFailure("the VM stopped compiling, as it does when its code cache is full; capture anew"
                    + " with a smaller --shard-size or a larger --flag ReservedCodeCacheSize");
        }
        List<Verdict> verdicts = Protocol.readVerdicts(work);
        if (status != 0 || verdicts == null) {
            throw new ShardFailure("the VM ended early, with status " + status + "; see " + OUTPUT + " there");
        }
        return verdicts;
    }

    /** Copies the files that the flags name to the VM's folder and the manifest, and returns flags for the copies. */
    private List<Flag> withFilesIn(Path work, List<Flag> flags, Path shard) throws IOException {
        List<Flag> local = new ArrayList<>();
        Map<String, String> texts = new TreeMap<>();
        for (Flag flag : flags) {
            if (flag.name().equals(DIRECTIVES) || flag.name().equals(COMMANDS)) {
                texts.put(flag.name(), new String(Files.readAllBytes(Path.of(flag.value())), UTF_8));
            } else {
                local.add(flag);
            }
        }
        if (compiler == JitCompiler.C2) {
            // -Xcomp sends every method that is called to C1. A VM reads only one file, so this joins the user's.
            String theirs = texts.getOrDefault(DIRECTIVES, "[]");
            Matcher start = ARRAY_START.matcher(theirs);
            texts.put(
                    DIRECTIVES,
                    "[" + NO_C1 + ",\n" + (start.lookingAt() ? theirs.substring(start.end()) : theirs + "\n]"));
        }
        for (Map.Entry<String, String> file : texts.entrySet()) {
            String name = file.getKey().equals(DIRECTIVES) ? "directives.json" : "commands.txt";
            Files.writeString(work.resolve(name), file.getValue());
            Manifest.add(shard, Manifest.COMPILER_FILES, Map.of(name, file.getValue()));
            local.add(new Flag(file.getKey(), name));
        }
        return local;
    }

    private List<String> command(List<Flag> flags, @Nullable AgentLaunch agent) {
        List<String> command = new ArrayList<>(List.of(jdk.launcher(), Jdk.UNLOCK_DIAGNOSTIC));
        command.addAll(compilerOptions());
        command.addAll(jdk.options(flags));
        // The driver needs these whatever the user's flags say; -Xbatch makes it wait for each compilation.
        command.addAll(List.of("-Xbatch", "-XX:+WhiteBoxAPI", "-Xbootclasspath/a:boot"));
        command.addAll(VmInternals.vmOptions());
        command.addAll(List.of("-Djava.awt.headless=true", "-Djava.io.tmpdir=.", "-XX:ErrorFile=../hs_err.log"));
        if (recorders.contains(Recorder.LOG)) {
            String log = agent == null ? LOG : ProgramRecording.LOG_FILE;
            command.addAll(List.of("-XX:+LogCompilation", "-XX:LogFile=../" + log));
        }
        if (agent != null) {
            command.addAll(AgentLaunch.VM_OPTIONS);
            command.add("-D" + Driver.MEETING + "=" + agent.meeting());
        }
        if (!target.modules().isEmpty()) {
            command.add("--add-modules=" + String.join(",", target.modules()));
        }
        List<String> classpath = new ArrayList<>(List.of("driver"));
        classpath.addAll(target.classpath());
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classpath), Driver.class.getName()));
        command.addAll(List.of(Integer.toString(compiler.tier), Long.toString(initializerLimit.toMillis())));
        if (recorders.contains(Recorder.JFR)) {
            command.addAll(List.of("jit.jfc", "../" + JFR));
        }
        return command;
    }

    private List<String> compilerOptions() {
        List<String> options = new ArrayList<>(List.of(
                // The interpreter never reports a method as hot, so the VM compiles nothing of its own accord. Such
                // code, and the profiles that it gathers, would make decisions differ from run to run.
                "-XX:Tier0InvokeNotifyFreqLog=30",
                "-XX:Tier0BackedgeNotifyFreqLog=30",
                // C2 looks at the code that a callee already has, so none may be evicted.
                "-XX:-UseCodeCacheFlushing",
                "-XX:ReservedCodeCacheSize=1g",
                "-XX:-DontCompileHugeMethods"));
        if (jdk.has("EnableJVMCI")) {
            options.addAll(Jvmci.vmOptions());
        }
        if (compiler == JitCompiler.C2) {
            // Without a profile C2 refuses nearly every callee as never executed; -Xcomp turns those rules off.
            options.addAll(List.of("-Xcomp", "-XX:CompileCommand=quiet"));
            // JDK 17 believes the empty profile of a switch, and compiles none of its arms.
            options.add("-XX:-UseSwitchProfiling");
        }
        return options;
    }
}
