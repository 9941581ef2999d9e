package dev.jitlake.capture.hotspot;

import dev.jitlake.capture.hotspot.agent.Agent;
import dev.jitlake.capture.hotspot.jmh.ForkFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import jdk.test.whitebox.WhiteBox;
import org.jspecify.annotations.Nullable;

/**
 * How the agent gets into a VM.
 *
 * @param meeting a closed folder, in which each VM that is ready waits for the controller's pipes
 * @param after when to hold a program that has not exited by then
 * @param isBeforeMeasuring whether to hold a JMH fork when its warm-up iterations end
 */
public record AgentLaunch(Path meeting, @Nullable Duration after, boolean isBeforeMeasuring) {
    /** They serve the controller, and are no part of a run's configuration. */
    public static final List<String> VM_OPTIONS = List.of(
            // Behind a script, the release is not known beforehand.
            "-XX:+IgnoreUnrecognizedVMOptions",
            Jdk.UNLOCK_EXPERIMENTAL,
            "-XX:+WhiteBoxAPI",
            // WhiteBox warns of each native that our class lacks. The agent switches the output on again.
            "-XX:-DisplayVMOutput",
            // The controller knows a compiler thread by the name of its log, which a later thread would inherit.
            "-XX:-UseDynamicNumberOfCompilerThreads",
            // Or else discarding a method's code discards that of all methods which inline it.
            "-XX:-AlwaysRecordEvolDependencies",
            "-XX:-DumpReplayDataOnError",
            "-XX:-CreateCoredumpOnCrash");

    /** Puts the agent's classes, and what they need, into a folder for the boot class path. */
    static void install(Path boot) throws IOException {
        ClassCopy.install(WhiteBox.class, boot);
        for (Class<?> type : Agent.classes()) {
            ClassCopy.install(type, boot);
        }
    }

    /** The options of a program's VM, for which files are written to {@code work}. */
    List<String> programOptions(Path shard, Path work) throws IOException {
        Path boot = work.resolve("boot");
        install(boot);
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Agent.class.getName());
        Path jar = work.resolve("agent.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();

        List<String> options = new ArrayList<>(VM_OPTIONS);
        options.add("-XX:ErrorFile=" + shard.resolve("hs_err_pid%p.log"));
        options.add("-Xbootclasspath/a:" + boot);
        options.add("-javaagent:" + jar + "=" + (after == null ? 0 : after.toMillis()) + "," + meeting);
        if (isBeforeMeasuring) {
            options.add("-D" + ForkFiles.HOLD + "=true");
        }
        return options;
    }
}
