package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one task at a time. It changes nothing in the run, so the tasks of one log can be read on several threads. */
final class TaskParser {
    private static final Pattern FAILURE = Pattern.compile("(?s)^<failure reason='(.*?)'( phase='\\w+')? ?/>$");

    private final LogScanner scanner;
    private final Element element;
    private final LogMethods methods;
    private final TaskDictionary dictionary;
    private Tag last = Tag.TASK;

    TaskParser(LogScanner scanner, LogMethods methods) {
        this.scanner = scanner;
        this.element = scanner.element;
        this.methods = methods;
        this.dictionary = new TaskDictionary(scanner, methods);
    }

    /** Reads no more than the {@code <task>} that the scanner is at. */
    ParsedTask begin(@Nullable String compiler) throws CorruptTraceException {
        LogMethods.Named root = methods.spelled(scanner);
        CompilationRow row = new CompilationRow(
                element.integer(Attribute.COMPILE_ID), root.name().id());
        row.status = CompileStatus.UNFINISHED;
        row.compiler = compiler;
        row.bytecodeBytes = optional(Attribute.BYTES);
        row.tier = optional(Attribute.LEVEL);
        row.isOsr = element.is(Attribute.COMPILE_KIND, "osr");
        row.osrOffset = optional(Attribute.OSR_BCI);
        row.startedNs = element.stamp();
        return new ParsedTask(new CompileTask(row, root.method()), root.name(), new ArrayList<>());
    }

    /** Reads the task that the scanner is at, to its end or to where it breaks off. */
    ParsedTask task(@Nullable String compiler) throws CorruptTraceException {
        ParsedTask parsed = begin(compiler);
        CompileTask task = parsed.task();
        dictionary.beginTask(parsed.definitions(), Compilers.C1.equals(compiler));
        LogTreeBuilder tree = new LogTreeBuilder(task, scanner);
        while (true) {
            Tag tag = scanner.next();
            switch (tag) {
                case TASK_DONE, END, FRAGMENT -> {
                    last = tag;
                    end(task, tree);
                    return parsed;
                }
                case TASK, END_HOTSPOT_LOG ->
                    throw scanner.corrupt("task " + task.row.compileId + " has no <task_done>");
                case OTHER -> {}
                default -> take(tag, task, tree);
            }
        }
    }

    /** Whether the latest task broke off at the start of a {@code <fragment>}. */
    boolean isInFragment() {
        return last == Tag.FRAGMENT;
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

    private void end(CompileTask task, LogTreeBuilder tree) throws CorruptTraceException {
        CompilationRow row = task.row;
        if (last != Tag.TASK_DONE) {
            row.failureReason = null;
            task.tree = null;
            return;
        }
        boolean success = element.integer(Attribute.SUCCESS) != 0;
        if (!success && "stale task".equals(row.failureReason)) {
            row.status = CompileStatus.STALE;
            return;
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
    }

    private @Nullable Integer optional(Attribute attribute) throws CorruptTraceException {
        return element.has(attribute) ? element.integer(attribute) : null;
    }
}
