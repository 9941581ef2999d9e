package dev.jitlake.datasets.hotspot;

import dev.jitlake.datasets.Children;
import dev.jitlake.datasets.Folders;
import dev.jitlake.datasets.ShardFailure;
import dev.jitlake.datasets.Sweep.Flag;
import dev.jitlake.datasets.hotspot.driver.Driver;
import dev.jitlake.datasets.hotspot.driver.Protocol;
import dev.jitlake.datasets.hotspot.driver.Protocol.PlannedClass;
import dev.jitlake.datasets.hotspot.driver.Protocol.Verdict;
import dev.jitlake.datasets.hotspot.driver.VmInternals;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jdk.test.whitebox.WhiteBox;

/**
 * Runs the driver in a child VM. The VM works in a folder of its own below the shard's, where the target's
 * initializers may litter, and knows its files by relative paths, which keeps the user's out of the traces.
 */
record DriverVm(Jdk jdk, Target target, JitCompiler compiler, Set<Recorder> recorders, Duration initializerLimit) {
    private static final String LOG = "hotspot.log";
    private static final String JFR = "hotspot.jfr";
    private static final String OUTPUT = "jitlake-output.txt";

    List<Verdict> run(List<PlannedClass> plan, List<Flag> flags, Path shard, Children children)
            throws IOException, InterruptedException, ShardFailure {
        Path work = shard.resolve("jitlake-work");
        Folders.delete(work);
        ClassCopy.install(WhiteBox.class, work.resolve("boot"));
        for (Class<?> type : Driver.classes()) {
            ClassCopy.install(type, work.resolve("driver"));
        }
        Recorder.writeJfrSettings(work);
        Files.writeString(work.resolve("no-c1.json"), "[{match: \"*.*\", c1: {Exclude: true}}]");
        Protocol.writePlan(work, plan);

        int status = children.run(Jdk.isolated(command(flags))
                .directory(work.toFile())
                .redirectOutput(shard.resolve(OUTPUT).toFile()));
        if (status == Protocol.COMPILERS_OFF) {
            throw new ShardFailure("the VM stopped compiling, as it does when its code cache is full; capture anew"
                    + " with a smaller --shard-size or a larger --flag ReservedCodeCacheSize");
        }
        List<Verdict> verdicts = Protocol.readVerdicts(work);
        if (status != 0 || verdicts.isEmpty()) {
            throw new ShardFailure("the VM ended early, with status " + status + "; see " + OUTPUT + " there");
        }
        Folders.delete(work);
        return verdicts;
    }

    private List<String> command(List<Flag> flags) {
        List<String> command = new ArrayList<>(List.of(jdk.launcher(), Jdk.UNLOCK_DIAGNOSTIC));
        command.addAll(compilerOptions());
        command.addAll(jdk.options(flags));
        // The driver needs these whatever the user's flags say; -Xbatch makes it wait for each compilation.
        command.addAll(List.of("-Xbatch", "-XX:+WhiteBoxAPI", "-Xbootclasspath/a:boot"));
        command.addAll(VmInternals.vmOptions());
        command.addAll(List.of("-Djava.awt.headless=true", "-Djava.io.tmpdir=.", "-XX:ErrorFile=../hs_err.log"));
        if (recorders.contains(Recorder.LOG)) {
            command.addAll(List.of("-XX:+LogCompilation", "-XX:LogFile=../" + LOG));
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
        if (compiler == JitCompiler.C2) {
            // Without a profile C2 refuses nearly every callee as never executed; -Xcomp turns those rules off. It
            // also sends every method that is called to C1, which the directive stops.
            options.addAll(List.of("-Xcomp", "-XX:CompilerDirectivesFile=no-c1.json", "-XX:CompileCommand=quiet"));
        }
        return options;
    }
}
