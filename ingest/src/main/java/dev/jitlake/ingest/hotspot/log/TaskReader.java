package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileIds;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.VirtualCall;
import dev.jitlake.ingest.jvm.VirtualCall.Receiver;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.EliminationKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the tasks of the compiler threads: the part of a log after its {@code <tty>}, or a thread's own file. */
public final class TaskReader {
    private static final Pattern FAILURE = Pattern.compile("(?s)^<failure reason='(.*?)'( phase='\\w+')? ?/>$");

    private final LogScanner scanner;
    private final Element element;
    private final RunMethods methods;
    private final CompileIds ids;
    private final TaskDictionary dictionary;
    private final Consumer<CompileTask> consumer;
    private @Nullable String compiler;
    private long finished;

    public TaskReader(LogScanner scanner, RunMethods methods, Consumer<CompileTask> consumer) {
        this(scanner, methods, new CompileIds(), consumer);
    }

    /** @param ids those that the process's other readers give */
    public TaskReader(LogScanner scanner, RunMethods methods, CompileIds ids, Consumer<CompileTask> consumer) {
        this.ids = ids;
        this.scanner = scanner;
        this.element = scanner.element;
        this.methods = methods;
        this.dictionary = new TaskDictionary(scanner, methods);
        this.consumer = consumer;
    }

    /** How many tasks were read to their end. */
    public long finished() {
        return finished;
    }

    /** Reads to the end of the file, and returns whether that is the end of a log. */
    public boolean read() throws CorruptTraceException {
        while (true) {
            Tag tag = scanner.next();
            scanner.mode = LogScanner.Mode.ELEMENTS; // A thread's file may start with a byte-order mark.
            switch (tag) {
                case START_COMPILE_THREAD -> compiler = Compilers.named(element.text(Attribute.NAME));
                case TASK -> consumer.accept(task());
                case FRAGMENT -> fragment();
                case END_HOTSPOT_LOG -> {
                    scanner.expectEnd();
                    return true;
                }
                case END -> {
                    return false;
                }
                case TASK_DONE, PARSE, CALL, INLINE_SUCCESS, INLINE_FAIL ->
                    throw scanner.corrupt("part of a task stands outside any <task>");
                case HOTSPOT_LOG ->
                    throw scanner.corrupt("another log starts inside this one; if logs were joined, split them");
                default -> {}
            }
        }
    }

    /** What a thread had written when the VM exited, as raw text that can stop anywhere. */
    private void fragment() throws CorruptTraceException {
        scanner.mode = LogScanner.Mode.ANYTHING;
        for (Tag tag = scanner.next(); tag != Tag.END_FRAGMENT && tag != Tag.END; tag = scanner.next()) {
            if (tag == Tag.START_COMPILE_THREAD) {
                compiler = Compilers.named(element.text(Attribute.NAME));
            } else if (tag == Tag.TASK) {
                consumer.accept(begin());
            } else if (tag == Tag.END_HOTSPOT_LOG) {
                throw scanner.corrupt("a <fragment> is not closed");
            }
        }
        scanner.mode = LogScanner.Mode.ELEMENTS;
    }

    private CompileTask begin() throws CorruptTraceException {
        RunMethod method = methods.of(LogNames.spelledMethod(scanner));
        boolean isOsr = element.is(Attribute.COMPILE_KIND, "osr");
        CompilationRow row = new CompilationRow(ids.assign(element.integer(Attribute.COMPILE_ID), isOsr), method.use());
        row.status = CompileStatus.UNFINISHED;
        row.compiler = compiler;
        row.bytecodeBytes = optional(Attribute.BYTES);
        row.tier = optional(Attribute.LEVEL);
        row.isOsr = isOsr;
        row.osrOffset = optional(Attribute.OSR_BCI);
        row.startedNs = element.stamp();
        method.sawBytes(Objects.requireNonNullElse(row.bytecodeBytes, CallSite.UNKNOWN));
        return new CompileTask(row, method);
    }

    private CompileTask task() throws CorruptTraceException {
        CompileTask task = begin();
        dictionary.clear();
        LogTreeBuilder tree = new LogTreeBuilder(task, scanner);
        while (true) {
            Tag tag = scanner.next();
            switch (tag) {
                case TASK_DONE -> {
                    return done(task, tree);
                }
                case END, FRAGMENT -> {
                    return unfinished(task, tag);
                }
                case TASK, END_HOTSPOT_LOG ->
                    throw scanner.corrupt("task " + task.row.compileId + " has no <task_done>");
                default -> take(tag, task, tree);
            }
        }
    }

    /** Apart from the loop, which C2 would otherwise compile several times over with all of this in it. */
    private void take(Tag tag, CompileTask task, LogTreeBuilder tree) throws CorruptTraceException {
        switch (tag) {
            case TYPE, KLASS -> dictionary.defineType(tag == Tag.TYPE);
            case METHOD -> dictionary.defineMethod();
            case PARSE -> tree.enter(dictionary.method());
            case PARSE_DONE -> tree.parsed();
            case END_PARSE -> tree.leave();
            case BC -> tree.moveTo(element.integer(Attribute.BCI));
            case CALL -> call(tree);
            case PREDICTED_CALL -> {
                // A test for a subtype only checks what the class hierarchy has promised.
                if (!element.is(Attribute.EXACT, "0")) {
                    tree.guardBy(dictionary.type(Attribute.KLASS));
                }
            }
            case ELIMINATE_ALLOCATION ->
                tree.eliminated(
                        EliminationKind.ALLOCATION,
                        dictionary.type(Attribute.TYPE),
                        path(Tag.END_ELIMINATE_ALLOCATION));
            case ELIMINATE_BOXING ->
                tree.eliminated(
                        EliminationKind.BOXING, dictionary.type(Attribute.TYPE), path(Tag.END_ELIMINATE_BOXING));
            case ELIMINATE_LOCK ->
                tree.eliminated(Eliminations.kindOfLock(element), null, path(Tag.END_ELIMINATE_LOCK));
            case INLINE_SUCCESS, INLINE_FAIL -> tree.decide(LogNames.verdict(element, tag == Tag.INLINE_SUCCESS));
            case INTRINSIC -> tree.intrinsic();
            case DIRECT_CALL -> tree.leftAsCall(Verdict.DIRECT_CALL);
            case VIRTUAL_CALL -> tree.leftAsCall(Verdict.VIRTUAL_CALL);
            case INLINE_ID -> tree.delayed(element.number(Attribute.ID, 0));
            case LATE_INLINE -> lateInline(tree);
            case UNCOMMON_TRAP -> task.isCutByUnloaded |= isPlantedForUnloaded();
            case CODE_CACHE -> {
                task.freeCodeCache = element.number(Attribute.FREE_CODE_CACHE, CallSite.UNKNOWN);
                task.nmethods = optional(Attribute.NMETHODS);
            }
            case FAILURE -> {
                task.isCutByUnloaded = false;
                task.row.failureReason = failureReason();
                tree.failed();
            }
            default -> {}
        }
    }

    private void call(LogTreeBuilder tree) throws CorruptTraceException {
        long count = element.number(Attribute.COUNT, CallSite.UNKNOWN);
        boolean isVirtual = element.has(Attribute.VIRTUAL);
        tree.call(dictionary.method(), count, isVirtual ? VirtualCall.ofC2(receivers(), count) : null);
    }

    private List<Receiver> receivers() throws CorruptTraceException {
        if (!element.has(Attribute.RECEIVER)) {
            return List.of();
        }
        Receiver first = receiver(Attribute.RECEIVER, Attribute.RECEIVER_COUNT);
        return element.has(Attribute.RECEIVER2)
                ? List.of(first, receiver(Attribute.RECEIVER2, Attribute.RECEIVER2_COUNT))
                : List.of(first);
    }

    private Receiver receiver(Attribute type, Attribute count) throws CorruptTraceException {
        return Receiver.counted(dictionary.type(type), element.integer(count));
    }

    /** A trap with a {@code method} comes from the analysis of a callee, which need not be inlined. */
    private boolean isPlantedForUnloaded() throws CorruptTraceException {
        return (element.is(Attribute.REASON, "unloaded") || element.is(Attribute.REASON, "uninitialized"))
                && !element.has(Attribute.METHOD);
    }

    private CompileTask unfinished(CompileTask task, Tag at) throws CorruptTraceException {
        if (at == Tag.FRAGMENT) {
            fragment();
        }
        task.row.failureReason = null;
        task.tree = null;
        return task;
    }

    private void lateInline(LogTreeBuilder tree) throws CorruptTraceException {
        TaskDictionary.Definition callee = dictionary.method();
        long id = element.number(Attribute.INLINE_ID, 0);
        tree.resume(callee, id, path(Tag.END_LATE_INLINE));
    }

    /** Reads the frames in the current element, and gives them outermost first. */
    private List<LogTreeBuilder.Step> path(Tag end) throws CorruptTraceException {
        List<LogTreeBuilder.Step> path = new ArrayList<>();
        for (Tag tag = scanner.next(); tag != end && tag != Tag.END; tag = scanner.next()) {
            switch (tag) {
                case JVMS -> path.add(new LogTreeBuilder.Step(dictionary.method(), element.integer(Attribute.BCI)));
                case TYPE, KLASS -> dictionary.defineType(tag == Tag.TYPE);
                case METHOD -> dictionary.defineMethod();
                case OTHER -> {}
                default ->
                    throw scanner.corrupt(
                            "<" + end.name().substring("END_".length()).toLowerCase(Locale.ROOT) + "> is not closed");
            }
        }
        Collections.reverse(path);
        return path;
    }

    /** Some JDKs do not escape this text, so it is not split like other attributes. */
    private String failureReason() {
        return FAILURE.matcher(element.line()).replaceFirst("$1");
    }

    private CompileTask done(CompileTask task, LogTreeBuilder tree) throws CorruptTraceException {
        CompilationRow row = task.row;
        boolean success = element.integer(Attribute.SUCCESS) != 0;
        finished++;
        if (!success && "stale task".equals(row.failureReason)) {
            row.status = CompileStatus.STALE;
            return task;
        }
        Long stamp = element.stamp();
        if (row.startedNs != null && stamp != null) {
            if (stamp < row.startedNs) {
                throw scanner.corrupt("task " + row.compileId + " ends before it starts");
            }
            row.jitTimeNs = stamp - row.startedNs;
            row.timeSource = "log";
        }
        row.status = success ? CompileStatus.OK : CompileStatus.FAILED;
        if (success) {
            row.failureReason = null;
            row.codeBytes = optional(Attribute.NMSIZE);
            row.vmInlinedBytes = element.integer(Attribute.INLINED_BYTES, 0);
        }
        tree.finish(success);
        return task;
    }

    private @Nullable Integer optional(Attribute attribute) throws CorruptTraceException {
        return element.has(attribute) ? element.integer(attribute) : null;
    }
}
