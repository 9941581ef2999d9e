package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.hotspot.life.CacheReadings;
import dev.jitlake.ingest.hotspot.life.Code;
import dev.jitlake.ingest.hotspot.life.CodeLife;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileIds;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CodeCacheRow;
import dev.jitlake.schemas.DeoptRow;
import dev.jitlake.schemas.Regime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live part of a log: what was queued and installed, and which traps fired. The tasks come after all of it. */
public final class TtyReader {
    /** What the live part knows of one compile id. */
    public static final class Entry {
        public @Nullable Long queuedNs;
        public Regime regime = Regime.NATURAL;

        /** The compiler thread's CPU time, which a capture adds to the log of a pass. */
        public @Nullable Long cpuNs;

        /** Set if code was installed. */
        public @Nullable RunMethod installed;

        public @Nullable String compiler;

        public int level = CallSite.UNKNOWN;
        public int bytes = CallSite.UNKNOWN;
        public @Nullable Integer instructionBytes;
        public boolean isOsr;
        public int osrOffset = CallSite.UNKNOWN;
        public boolean isWrapper;
    }

    public final CompileIds ids = new CompileIds();

    /** By compile id. */
    public final Map<Integer, Entry> entries = new LinkedHashMap<>();

    /** The names of the compiler threads' own files. */
    public final List<String> threadFiles = new ArrayList<>();

    public final CodeLife life;
    public final CacheReadings codeCache = new CacheReadings();

    private final RecorderRegime recorder;

    /** The thread that wrote the latest element. */
    private long writer = RecorderRegime.ANY_THREAD;

    public long madeNotEntrant;
    public long codeCacheFull;
    public long lastStampNs;
    public boolean whole;

    public TtyReader(RecorderRegime recorder) {
        this.recorder = recorder;
        this.life = new CodeLife(recorder);
    }

    /** Reads to the end of the {@code <tty>}, and emits the deoptimizations. */
    public void read(LogScanner scanner, RunMethods methods, RowSink sink) throws CorruptTraceException {
        Element element = scanner.element;
        DeoptRow trap = null;
        while (true) {
            Tag tag = scanner.next();
            if (trap != null && tag != Tag.END) {
                if (tag == Tag.JVMS) { // The innermost frame comes first.
                    RunMethod method = methods.of(LogNames.spelledMethod(scanner));
                    method.sawBytes(element.integer(Attribute.BYTES, CallSite.UNKNOWN));
                    int offset = element.integer(Attribute.BCI);
                    trap.methodId = method.useAt(offset);
                    trap.callOffset = offset < 0 ? null : offset;
                }
                sink.add(trap);
                trap = null;
            }
            switch (tag) {
                case WRITER -> writer = element.number(Attribute.THREAD, RecorderRegime.ANY_THREAD);
                case TASK_QUEUED -> queued(scanner);
                case NMETHOD -> installed(scanner, methods);
                case UNCOMMON_TRAP -> trap = element.has(Attribute.THREAD) ? trap(element) : null;
                case MAKE_NOT_ENTRANT -> madeNotEntrant(element);
                case MAKE_UNLOADED -> life.unloaded(codeIn(element), false, stamp(element));
                case DEPENDENCY_FAILED -> {
                    stamp(element);
                    life.dependencyFailed(lastStampNs);
                }
                case CODE_CACHE_FULL -> codeCacheFull(element);
                case THREAD_LOGFILE -> {
                    String path = element.require(Attribute.FILENAME).text();
                    threadFiles.add(path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1));
                    if (element.has(Attribute.THREAD)) {
                        recorder.addCompilerThread(element.number(Attribute.THREAD, 0));
                    }
                }
                case TASK, HOTSPOT_LOG -> throw scanner.corrupt("the <tty> is not closed");
                case END, END_TTY -> {
                    whole = tag == Tag.END_TTY;
                    recorder.endRequests();
                    return;
                }
                default -> {}
            }
        }
    }

    private void queued(LogScanner scanner) throws CorruptTraceException {
        Element element = scanner.element;
        int id = ids.assign(element.integer(Attribute.COMPILE_ID), isOsr(element));
        Entry entry = entry(id);
        entry.osrOffset = element.integer(Attribute.OSR_BCI, CallSite.UNKNOWN);
        entry.queuedNs = stamp(element);
        entry.cpuNs = element.has(Attribute.CPU_NS) ? element.number(Attribute.CPU_NS, 0) : null;
        if (element.is(Attribute.COMMENT, "whitebox")) {
            entry.regime = Regime.FORCED;
        } else if (element.is(Attribute.COMMENT, "frozen")) {
            entry.regime = Regime.FROZEN;
        } else {
            recorder.request(id, writer, LogNames.spelledMethod(scanner).type());
        }
        life.requested(id, entry.regime != Regime.NATURAL);
    }

    private void installed(LogScanner scanner, RunMethods methods) throws CorruptTraceException {
        Element element = scanner.element;
        int id = ids.assign(element.integer(Attribute.COMPILE_ID), isOsr(element));
        Entry entry = entry(id);
        entry.installed = methods.of(LogNames.spelledMethod(scanner));
        entry.bytes = element.integer(Attribute.BYTES, CallSite.UNKNOWN);
        entry.installed.sawBytes(entry.bytes);
        if (element.has(Attribute.INSTS_OFFSET) && element.has(Attribute.STUB_OFFSET)) {
            entry.instructionBytes = element.integer(Attribute.STUB_OFFSET) - element.integer(Attribute.INSTS_OFFSET);
        }
        entry.isOsr = isOsr(element);
        entry.isWrapper = element.is(Attribute.COMPILE_KIND, "c2n")
                || element.is(Attribute.COMPILE_KIND, "cnt"); // JDK 25's two stubs for continuations.
        entry.level = entry.isWrapper ? 0 : element.integer(Attribute.LEVEL, CallSite.UNKNOWN);
        entry.compiler = entry.isWrapper ? null : Compilers.named(element.text(Attribute.COMPILER));
        Long atNs = stamp(element);
        if (entry.isWrapper) { // It is not queued, but made by the thread that needs it.
            recorder.request(id, writer, entry.installed.name.type());
        } else {
            int loop = entry.osrOffset == CallSite.UNKNOWN ? Code.SOME_LOOP : entry.osrOffset;
            // Without tiered compilation the log may name no tier.
            int tier = entry.level != CallSite.UNKNOWN
                    ? entry.level
                    : Compilers.C1.equals(entry.compiler) ? 1 : Compilers.TOP_TIER;
            Code code =
                    new Code(id, entry.installed, entry.isOsr ? loop : Code.METHOD_START, entry.compiler, tier, atNs);
            life.installed(code, writer);
            if (element.has(Attribute.ADDRESS)) {
                life.placed(code, element.address(), element.number(Attribute.SIZE, 1));
            }
        }
    }

    /** Up to JDK 19 the element comes again when the sweeper has found the code off all stacks. */
    private void madeNotEntrant(Element element) throws CorruptTraceException {
        madeNotEntrant += element.has(Attribute.ZOMBIE) ? 0 : 1;
        life.madeNotEntrant(codeIn(element), element.text(Attribute.REASON), writer, stamp(element));
    }

    private int codeIn(Element element) throws CorruptTraceException {
        return ids.find(element.integer(Attribute.COMPILE_ID, CallSite.UNKNOWN), isOsr(element));
    }

    private void codeCacheFull(Element element) throws CorruptTraceException {
        codeCacheFull++;
        stamp(element);
        if (element.has(Attribute.FREE_CODE_CACHE)) {
            CodeCacheRow row =
                    new CodeCacheRow(CacheReadings.ALL, lastStampNs, element.number(Attribute.FREE_CODE_CACHE, 0));
            row.nmethods = element.has(Attribute.NMETHODS) ? element.integer(Attribute.NMETHODS) : null;
            row.isFull = true;
            codeCache.add(row);
        }
    }

    private DeoptRow trap(Element element) throws CorruptTraceException {
        DeoptRow row = new DeoptRow(
                element.has(Attribute.COMPILE_ID)
                        ? ids.find(element.integer(Attribute.COMPILE_ID), isOsr(element))
                        : null);
        row.reason = element.text(Attribute.REASON);
        row.action = element.text(Attribute.ACTION);
        row.atNs = stamp(element);
        if (row.compileId != null) {
            life.trapped(row.compileId, row.action, writer, row.atNs);
        }
        return row;
    }

    private static boolean isOsr(Element element) throws CorruptTraceException {
        return element.is(Attribute.COMPILE_KIND, "osr");
    }

    private @Nullable Long stamp(Element element) throws CorruptTraceException {
        Long stamp = element.stamp();
        lastStampNs = stamp == null ? lastStampNs : Math.max(lastStampNs, stamp);
        return stamp;
    }

    private Entry entry(int compileId) {
        return entries.computeIfAbsent(compileId, unused -> new Entry());
    }
}
