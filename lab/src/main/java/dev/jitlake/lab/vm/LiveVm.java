package dev.jitlake.lab.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.hotspot.agent.Command;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.lab.vm.CompilerThread.Task;
import dev.jitlake.schemas.HotSpotFlags;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A VM that is held still: its program's threads sleep, and it compiles only what it is asked to. A call throws {@link
 * ShardFailure} if the VM dies or hangs; what was compiled before can still be written.
 */
public final class LiveVm implements Closeable {
    /** Discarded code stays until a collection, and each discard looks through all code. */
    private static final int COMPILES_PER_COLLECTION = 1000;

    private static final long GRACE_SECONDS = 10;
    private static final Pattern CACHE_IS_FULL = Pattern.compile("(?i)<failure reason='[^']*code ?cache is full");

    private final Subject subject;
    private final Connection agent;
    private final long pid;
    private final Path shard;
    private final Path scratch;
    private final CompilerThreads threads = new CompilerThreads();
    private int feature;
    private boolean goesOn;
    private Roots roots = new Roots(List.of(), 0);
    private @Nullable PassLog passLog;
    private String directive = "";
    private int compiles;

    LiveVm(Subject subject, Connection agent, long pid, Path shard, Path scratch) {
        this.subject = subject;
        this.agent = agent;
        this.pid = pid;
        this.shard = shard;
        this.scratch = scratch;
    }

    /** The roots are found before the program is suspended, as one of its threads may be loading a class. */
    void hold() throws IOException, InterruptedException, ShardFailure {
        goesOn = agent.greeting(() -> {
            feature = agent.wire.readInt();
            return agent.wire.readBoolean() || subject.isJmh();
        });
        agent.tell(Command.STOP_COMPILING, "its halt");
        threads.open(pid);
        awaitIdleCompilers();
        List<Task> byC2 = threads.newCodeOfC2();
        roots = subject.isProgram() ? Roots.ofProgram(agent, byC2) : Roots.ofTarget(agent);
        if (!roots().isEmpty()) {
            passLog = new PassLog(shard, pid);
            if (subject.isProgram() && passLog.sets(Experiment.DIRECTIVES_FILE)) {
                throw Experiment.refusalOfDirectives();
            }
            agent.tell(Command.SUSPEND, "the suspension of its threads");
            // A collection can unload classes and so change profiles, which must happen now and not within a pass.
            agent.tell(Command.COLLECT, "a collection");
            awaitIdleCompilers();
        }
    }

    /** In the order in which they got their C2 code, or of a target's classes. A program's include OSR code. */
    public List<Root> roots() {
        return roots.list();
    }

    /** How many methods that C2 has compiled are out of reach: their class is gone, or reflection cannot open it. */
    public int unnamed() {
        return roots.unnamed();
    }

    /** The release, such as 17. */
    public int feature() {
        return feature;
    }

    /** The tier at which roots are compiled. */
    public int level() {
        return subject.host().tier();
    }

    /** For the files to keep. It may be moved after the visit, to where the VM's labels are. */
    public Path folder() throws IOException {
        return Files.createDirectories(shard.resolve("hotspot-pid" + pid + "-live"));
    }

    /** For files that are deleted after the visit. */
    public Path scratch() {
        return scratch;
    }

    /** Empty if this VM has no such flag. */
    public String flag(String name) throws InterruptedException, ShardFailure {
        return canonical(name, agent.ask(Command.FLAG, name, agent.wire::readText, name));
    }

    public void setFlag(String name, String value) throws InterruptedException, ShardFailure {
        String wanted = canonical(name, value);
        agent.tell(Command.SET_FLAG, name, name, wanted, wanted.equals("true") ? 1.0 : NumberUtils.toDouble(wanted));
        if (!flag(name).equals(wanted)) {
            throw new ShardFailure("Java " + feature + " does not take " + name + "=" + value);
        }
        directive = ""; // A directive copies some flags as it is added.
    }

    private static String canonical(String flag, String value) {
        return Objects.requireNonNullElse(HotSpotFlags.canonical(flag, value), value);
    }

    /**
     * Throws a root's code away. From JDK 21 on, suspending a thread makes later code depend on all that it inlines, and
     * then that goes too. So discard all roots before compiling any whose code must stay.
     */
    public void discard(Root root) throws InterruptedException, ShardFailure {
        agent.tell(Command.DISCARD, root, root.handle(), root.isOsr());
    }

    /** Replaces a root's code, and logs its tree. */
    public Compiled compile(Root root) throws IOException, InterruptedException, ShardFailure {
        return compile(root, true, "");
    }

    /** The same, under the options of a compiler directive, such as {@code ReplayInline: true, inline: ["+a/B.c"]} */
    public Compiled compile(Root root, boolean isLogged, String options)
            throws IOException, InterruptedException, ShardFailure {
        direct("[{match: \"*.*\", BackgroundCompilation: false, Log: " + isLogged + (options.isEmpty() ? "" : ", ")
                + options + "}]");
        if (++compiles % COMPILES_PER_COLLECTION == 0) {
            agent.tell(Command.COLLECT, "a collection");
        }
        try {
            Map<CompilerThread, Long> before = threads.cpuNanos();
            agent.tell(Command.COMPILE, root, root.handle(), level(), root.osrBci());
            Task task = newTaskOf(root);
            long nanos = task == null ? 0 : task.thread().cpuNanosAtRest() - before.getOrDefault(task.thread(), 0L);
            return new Compiled(root, task, nanos);
        } catch (IOException threadIsGone) {
            throw agent.failure("at " + root);
        }
    }

    private void direct(String wanted) throws InterruptedException, ShardFailure {
        if (!wanted.equals(directive)) {
            directive = "";
            if (!agent.ask(Command.DIRECT, "a directive", agent.wire::readBoolean, wanted)) {
                throw new ShardFailure("Java " + feature + " does not take the directive " + wanted);
            }
            directive = wanted;
        }
    }

    private @Nullable Task newTaskOf(Root root) throws IOException, ShardFailure {
        Task task = threads.newTasks().stream()
                .filter(one -> one.method().equals(root.method()) && one.osrBci() == root.osrBci())
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (task != null
                && !task.isOk()
                && CACHE_IS_FULL
                        .matcher(new String(task.thread().read(task), ISO_8859_1))
                        .find()) {
            throw new ShardFailure("the VM's code cache is full; give a larger --flag ReservedCodeCacheSize");
        }
        return task;
    }

    /** Of a root's present code, without the fill that aligns what follows; -1 if it has none. */
    public int instructionBytes(Root root) throws InterruptedException, ShardFailure {
        return agent.ask(Command.INSTRUCTION_BYTES, root, agent.wire::readInt, root.handle());
    }

    /** Asks a root's class loader for a class, given with dots, and returns whether it has that now. */
    public boolean resolve(Root root, String className) throws InterruptedException, ShardFailure {
        return agent.ask(Command.LOAD, className, agent.wire::readBoolean, root.handle(), className);
    }

    /** A class file as a root's loader finds it. This runs much of the JDK, so ask before measuring. */
    public byte @Nullable [] classFile(Root root, String className) throws InterruptedException, ShardFailure {
        byte[] bytes = agent.ask(Command.CLASS_FILE, className, agent.wire::readBytes, root.handle(), className);
        return bytes.length == 0 ? null : bytes;
    }

    /**
     * Writes logged compiles as a run of their own, in a folder of that name, and returns its trace. No compile may be in two
     * passes.
     *
     * @param flags those that were set for these compiles
     */
    public Path writePass(String name, List<Compiled> pass, List<Flag> flags, Map<String, String> labels)
            throws IOException {
        Path folder = Files.createDirectories(folder().resolve(name));
        Manifest.add(folder, Manifest.LABELS, labels);
        Path trace = folder.resolve("pass.log");
        Objects.requireNonNull(passLog).write(trace, pass, flags, subject.isProgram() ? "frozen" : "whitebox");
        return trace;
    }

    /** Whether a program was held at its exit, so that there is nothing left of it to run. */
    public boolean isExiting() {
        return subject.isProgram() && !subject.isJmh() && goesOn;
    }

    /** Lets the program go on with the code that it now has, and waits for its exit. Nothing can be compiled afterwards. */
    public Sequel runToExit() throws IOException, InterruptedException, ShardFailure {
        goesOn = true;
        Instant released = Instant.now();
        long start = System.nanoTime();
        agent.tell(Command.RUN_TO_EXIT, "the rest of its program");
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        // The VM flushes its log when it prints a line, as it does of a new directive.
        direct("[{match: \"*.*\", Log: false}]");
        return new Sequel(
                time,
                Sequel.discardsIn(Objects.requireNonNull(passLog).source, released),
                threads.newCodeOfC2().stream()
                        .filter(task -> !task.method().startsWith(Command.class.getPackageName()))
                        .map(task -> task.method().replaceFirst(" ", "::").replace(" (", "("))
                        .toList());
    }

    /** Ends the visit, and returns whether that cut the program short. */
    boolean release() throws InterruptedException, ShardFailure {
        agent.tell(Command.LEAVE, "its release");
        if (!goesOn) {
            agent.process.ifPresent(ProcessHandle::destroy);
            CompletableFuture.delayedExecutor(GRACE_SECONDS, TimeUnit.SECONDS)
                    .execute(() -> agent.process.ifPresent(ProcessHandle::destroyForcibly));
        }
        return !goesOn;
    }

    private void awaitIdleCompilers() throws InterruptedException, ShardFailure {
        try {
            threads.awaitIdle();
        } catch (IOException threadIsGone) {
            throw agent.failure("as it was held");
        }
    }

    @Override
    public void close() throws IOException {
        threads.close();
    }
}
