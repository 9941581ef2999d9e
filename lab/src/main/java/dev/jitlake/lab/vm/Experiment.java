package dev.jitlake.lab.vm;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.hotspot.AgentLaunch;
import dev.jitlake.capture.hotspot.agent.Wire;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A capture that compiles its subject's methods again, in VMs that are held still for it. */
public abstract class Experiment implements Workload {
    static final String DIRECTIVES_FILE = "CompilerDirectivesFile";

    private static final long POLL_MILLIS = 20;
    private static final long EXIT_MILLIS = 2000;

    /** They mix the warm-up with all passes. */
    private static final String OWN_LOGS = "hotspot-pid\\d+-.*\\.log|hs_c\\d+_pid\\d+\\.log";

    protected final Subject subject;

    /** What to do with one VM. */
    public interface Visitor {
        void visit(LiveVm vm) throws IOException, InterruptedException, ShardFailure;
    }

    protected Experiment(Subject subject) {
        if (!Files.exists(Path.of("/proc/self/schedstat"))) {
            throw new UsageException("compiling again in a live VM needs Linux");
        }
        this.subject = subject;
    }

    @Override
    public Map<String, String> labels() {
        return subject.host().labels();
    }

    @Override
    public List<String> classpath() {
        return subject.host().classpath();
    }

    /** A new map, to add to. */
    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>(subject.host().settings());
        if (subject.after() != null) {
            settings.put("--after", subject.after().toSeconds() + "s");
        }
        return settings;
    }

    /** The subject's shards, without accounts of their methods. */
    @Override
    public List<Integer> shardSizes() {
        return Collections.nCopies(subject.host().shardSizes().size(), 0);
    }

    /**
     * Runs a shard of the subject, and visits each of its VMs that has roots, one after the other. Nothing stays in the
     * folder but what the visitor writes, JMH's results and a crash's report.
     */
    protected final void visit(int shard, List<Flag> flags, Path folder, ChildProcesses children, Visitor visitor)
            throws IOException, InterruptedException, ShardFailure {
        if (flags.stream().anyMatch(flag -> flag.name().equals(DIRECTIVES_FILE))) {
            throw refusalOfDirectives();
        }
        Path scratch = children.newScratchFolder();
        Path meeting = Files.createDirectory(scratch.resolve("meeting"));
        FutureTask<Path> command = new FutureTask<>(() -> {
            subject.host()
                    .host(
                            shard,
                            flags,
                            folder,
                            children,
                            new AgentLaunch(meeting, subject.after(), subject.isBeforeMeasuring()));
            return folder;
        });
        Thread runner = new Thread(command);
        runner.start();
        int visited = 0;
        boolean isCutShort = false;
        try {
            for (; runner.isAlive(); runner.join(POLL_MILLIS)) {
                children.requireGoingOn();
                for (long pid : takeWaiting(meeting)) {
                    try (Connection agent = new Connection(meeting, pid, children, command);
                            LiveVm vm = new LiveVm(subject, agent, pid, folder, scratch)) {
                        vm.hold();
                        if (!vm.roots().isEmpty()) {
                            visitor.visit(vm);
                            visited++;
                        }
                        isCutShort |= vm.release();
                    }
                }
            }
            command.get();
        } catch (ExecutionException e) {
            if (!(isCutShort && e.getCause() instanceof ShardFailure)) {
                ExceptionUtils.rethrow(e.getCause());
            }
        } finally {
            // A VM that finds no meeting folder goes its way.
            Files.move(meeting, scratch.resolve("over"));
            runner.join(EXIT_MILLIS);
            runner.interrupt();
            runner.join();
            Folders.delete(scratch);
            deleteOwnLogs(folder);
        }
        if (visited == 0 && subject.isProgram()) {
            throw new ShardFailure("the program has no C2 code of its own to compile again: it ran too briefly"
                    + (subject.after() == null ? "" : " before --after") + ", halted without exiting, or has C2 off");
        }
    }

    static UsageException refusalOfDirectives() {
        return new UsageException(DIRECTIVES_FILE + ": a VM obeys only one directive for a method, and compiling again"
                + " needs its own; use CompileCommand");
    }

    private static List<Long> takeWaiting(Path meeting) throws IOException {
        List<Path> signs = Folders.list(meeting).stream()
                .filter(file -> file.toString().endsWith(Wire.WAITING))
                .toList();
        for (Path sign : signs) {
            Files.delete(sign);
        }
        return signs.stream()
                .map(sign -> Long.valueOf(String.valueOf(sign.getFileName()).replace(Wire.WAITING, "")))
                .toList();
    }

    private static void deleteOwnLogs(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path file : tree.toList()) {
                if (String.valueOf(file.getFileName()).matches(OWN_LOGS)) {
                    Files.delete(file);
                }
            }
        }
    }
}
