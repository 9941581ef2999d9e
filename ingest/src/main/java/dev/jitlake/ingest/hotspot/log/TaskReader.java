package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.jvm.CompileIds;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the tasks of the compiler threads: the part of a log after its {@code <tty>}, or a thread's own file. */
public final class TaskReader {
    private final LogScanner scanner;
    private final Element element;
    private final RunMethods methods;
    private final CompileIds ids;
    private final TaskParser parser;
    private final ReadAhead readAhead;
    private final Consumer<CompileTask> consumer;
    private @Nullable String compiler;
    private long finished;

    public TaskReader(LogScanner scanner, RunMethods methods, Consumer<CompileTask> consumer) {
        this(scanner, methods, new CompileIds(), consumer);
    }

    /** @param ids those that the process's other readers give */
    public TaskReader(LogScanner scanner, RunMethods methods, CompileIds ids, Consumer<CompileTask> consumer) {
        LogMethods ofFile = new LogMethods(methods, scanner.source.diskBytes());
        this.ids = ids;
        this.scanner = scanner;
        this.element = scanner.element;
        this.methods = methods;
        this.parser = new TaskParser(scanner, ofFile);
        this.readAhead = new ReadAhead(scanner, ofFile, this::accept);
        this.consumer = consumer;
    }

    /** How many tasks were read to their end. */
    public long finished() {
        return finished;
    }

    /** Reads to the end of the file, and returns whether that is the end of a log. */
    public boolean read() throws IOException {
        while (true) {
            Tag tag = scanner.next();
            scanner.mode = LogScanner.Mode.ELEMENTS; // A thread's file may start with a byte-order mark.
            switch (tag) {
                case START_COMPILE_THREAD -> compiler = Compilers.named(element.text(Attribute.NAME));
                case TASK -> task();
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

    private void task() throws IOException {
        ParsedTask task = parser.task(compiler);
        if (parser.isInFragment()) {
            fragment();
        }
        accept(task);
        readAhead.takeTasks(compiler);
    }

    private void accept(ParsedTask task) {
        finished += task.isFinished() ? 1 : 0;
        consumer.accept(task.enter(methods, ids));
    }

    /** What a thread had written when the VM exited, as raw text that can stop anywhere. */
    private void fragment() throws CorruptTraceException {
        scanner.mode = LogScanner.Mode.ANYTHING;
        for (Tag tag = scanner.next(); tag != Tag.END_FRAGMENT && tag != Tag.END; tag = scanner.next()) {
            if (tag == Tag.START_COMPILE_THREAD) {
                compiler = Compilers.named(element.text(Attribute.NAME));
            } else if (tag == Tag.TASK) {
                accept(parser.begin(compiler));
            } else if (tag == Tag.END_HOTSPOT_LOG) {
                throw scanner.corrupt("a <fragment> is not closed");
            }
        }
        scanner.mode = LogScanner.Mode.ELEMENTS;
    }
}
