package dev.jitlake.capture.hotspot;

import dev.jitlake.capture.files.Digests;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.hotspot.jmh.CompilerFiles;
import dev.jitlake.capture.hotspot.jmh.ForkFiles;
import dev.jitlake.capture.process.ShardFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * One start of JMH, with a profiler of ours that tells which case each fork ran. The options stay out of
 * JAVA_TOOL_OPTIONS: there a benchmark's own would override them, and JMH would take the VM's echo of a CompileCommand
 * for a lack of compiler blackholes.
 */
record JmhLaunch(JmhCommand jmh, Path shard) {
    /** By name, because JMH is not on our own class path. */
    private static final String PROFILER = ForkFiles.class.getPackageName() + ".ForkProfiler";

    /** Writes what the profiler needs into a folder, and returns the command to run. */
    List<String> prepare(List<String> options, List<String> forkOptions, Path work) throws IOException {
        Path classes = work.resolve("classes");
        ClassCopy.install(ForkFiles.class, classes);
        ClassCopy.install(CompilerFiles.class, classes);
        ClassCopy.install(PROFILER, classes);
        Path plan = work.resolve("plan");
        new ForkFiles.Plan(shard, forkOptions).writeTo(plan);

        List<String> command = new ArrayList<>(jmh.vmWords());
        command.addAll(options);
        command.addAll(List.of("-cp", jmh.classpath() + File.pathSeparator + classes, JmhCommand.MAIN));
        command.addAll(List.of("-prof", PROFILER + ":" + plan));
        command.addAll(List.of("-rf", "json", "-rff", resultFile().toString()));
        command.addAll(jmh.withoutResultOptions());
        return command;
    }

    /** Labels what the launch left, however it ended. */
    void label(long launcherPid) throws IOException {
        Manifest.add(
                shard,
                Manifest.LABELS,
                Map.of("jmh_launch", Digests.of(UUID.randomUUID().toString())));
        for (Path fork : Folders.list(shard)) {
            if (String.valueOf(fork.getFileName()).startsWith(ForkFiles.FOLDER_PREFIX)) {
                Manifest.add(fork, Manifest.LABELS, ForkFiles.take(fork.resolve(ForkFiles.LABELS)));
                Manifest.add(fork, Manifest.COMPILER_FILES, ForkFiles.take(fork.resolve(ForkFiles.COMPILER_FILES)));
            }
        }
        gather(Long.toString(launcherPid), "launcher");
        // JMH tells a profiler nothing of a fork that failed.
        gather("*", "failed");
    }

    private void gather(String pid, String role) throws IOException {
        Path folder = shard.resolve(role);
        ForkFiles.gather(shard, pid, folder);
        if (Files.exists(folder)) {
            Manifest.add(folder, Manifest.LABELS, Map.of(ForkFiles.ROLE, role));
            Manifest.add(folder, Manifest.COMPILER_FILES, CompilerFiles.namedByTracesIn(folder));
        }
    }

    /** JMH exits with 0 even if every benchmark threw. */
    void requireResult() throws IOException, ShardFailure {
        if (!Files.exists(resultFile()) || Files.readString(resultFile()).indexOf('{') < 0) {
            throw new ShardFailure("JMH measured nothing; its output says why");
        }
    }

    boolean hasFailedForks() {
        return Files.exists(shard.resolve("failed"));
    }

    private Path resultFile() {
        return shard.resolve(JmhCommand.RESULT_FILE);
    }
}
