package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the run's methods for the tasks of one file, on any thread and without changing the run. Tasks define the same
 * methods over and over, so the latest are kept by the hash of their spelling. Entries are immutable, and need no lock.
 */
final class LogMethods {
    private static final int BYTES_PER_ENTRY = 1024;

    /** A method, and the name that a task gave it. */
    record Named(long hash, RunMethod method, JvmMethod name) {}

    private final RunMethods methods;
    private final @Nullable Named[] latest;

    LogMethods(RunMethods methods, long fileBytes) {
        this.methods = methods;
        this.latest = new Named[(int) Long.highestOneBit(Math.min(1 << 17, 1024 + fileBytes / BYTES_PER_ENTRY))];
    }

    /** The method that an element spells out in its {@code method} attribute. */
    Named spelled(LogScanner scanner) throws CorruptTraceException {
        JvmMethod name = LogNames.spelledMethod(scanner);
        return new Named(0, methods.identify(name), name);
    }

    /** The method of a {@code <method>} element. */
    Named defined(Element element, LogNames.Type holder, List<LogNames.Type> arguments, LogNames.Type result)
            throws CorruptTraceException {
        long hash = LogNames.hashOfMethod(element, holder, arguments, result);
        int slot = (int) hash & (latest.length - 1);
        Named named = latest[slot];
        if (named == null || named.hash != hash) {
            JvmMethod name = LogNames.method(hash, element, holder, arguments, result);
            named = new Named(hash, methods.identify(name), name);
            latest[slot] = named;
        }
        return named;
    }
}
