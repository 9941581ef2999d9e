package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Regime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the compilations that the recording caused. JFR is written in Java, and starting it makes a thousand of the
 * JDK's methods hot. No trace says why a method was queued, but the order of a thread's requests does:
 *
 * <pre>
 * main   String::equals  TypeLibrary::f  HashMap::get  EventControl::g | Arrays::fill  App::run  Logger::h
 *        ------------------------- start-up -------------------------- |                         own code
 * hook   Control::setValue  ArrayList::add                               a thread that runs only JFR
 * </pre>
 *
 * Such a method of the JDK's is the program's again if the program's compilations name it, or its samples show it.
 *
 * <p>Graal from jars is written in Java too, and counts as the recorder. What it makes hot is queued by a compiler
 * thread. Where the thread is unknown, it is what was queued between two methods of Graal's.
 */
public final class RecorderRegime {
    /** For traces that do not say which thread asked. */
    public static final long ANY_THREAD = -1;

    /** A VM that records nothing compiles so many methods before it calls {@code main}. */
    private static final int BOOT_COMPILES = 3;

    /** After its last own method is queued, JFR's start-up goes on for up to so many of the JDK's. */
    private static final int TAIL_COMPILES = 50;

    /**
     * JFR less its readers, which a program may well use, and the classes that a capture puts into a VM. In the traces
     * of the first release those lie in {@code datasets}.
     */
    private static final Pattern OWN_CODE = Pattern.compile(
            "jdk\\.jfr\\.(events|internal)\\.(?!consumer\\.|tool\\.|query\\.)|dev\\.jitlake\\.(capture|datasets)\\.hotspot\\.");

    private static final String[] GRAAL = {
        "jdk.graal.compiler.", "org.graalvm.compiler.", "com.oracle.graal.compiler.", "jdk.vm.ci."
    };

    /** Graal runs these, but so may a program. */
    private static final String[] USED_BY_GRAAL = {"org.graalvm.collections.", "org.graalvm.word."};

    /** All that JFR runs. */
    private static final String[] LIBRARY = {"java.", "sun.", "jdk.internal", "jdk.jfr", "jdk.proxy", "com.sun.proxy."};

    private static final Pattern START_UP =
            Pattern.compile("jdk\\.jfr\\.internal\\.(jfc\\.|TypeLibrary|Metadata(Loader|Writer)|EventControl)");

    /** Rotating and ending a recording. A program's thread that only emits events runs none of these. */
    private static final Pattern UPKEEP = Pattern.compile(
            "jdk\\.jfr\\.internal\\.(settings\\.|periodic\\.|Control|RequestEngine|PlatformRecord|Logger)");

    private static final class Requests {
        /** The compiles since the thread's last request for the program's code or for JFR's start-up. */
        final IntArrayList undecided = new IntArrayList();

        Set<String> undecidedClasses = new HashSet<>();
        int tailLeft;
        boolean ranProgram;
        boolean ranUpkeep;
        boolean isInGraal;

        void clearUndecided() {
            if (!undecided.isEmpty()) {
                undecided.clear();
                undecidedClasses = new HashSet<>();
            }
        }
    }

    private record Held(CompilationRow row, RunMethod root) {}

    private final Map<Long, Requests> threads = new HashMap<>();
    private final Set<Long> compilerThreads = new HashSet<>();
    private final IntHashSet requested = new IntHashSet();
    private final Set<String> startUpClasses = new HashSet<>();
    private final List<Held> held = new ArrayList<>();
    private long mainThread = ANY_THREAD;
    private boolean hostsGraal;

    public static boolean isOwnCode(JvmType type) {
        return matches(OWN_CODE, type) || isIn(GRAAL, type);
    }

    /** Whether a method of this class can have been run by the recorder. */
    public static boolean isLibrary(JvmType type) {
        return isIn(LIBRARY, type);
    }

    private static boolean isIn(String[] packages, JvmType type) {
        for (String prefix : packages) {
            if (type.name().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Every compile is tested, so the patterns are tried only on the few classes that can match. */
    private static boolean matches(Pattern pattern, JvmType type) {
        String name = type.name();
        return (name.startsWith("jdk.jfr.") || name.startsWith("dev.jitlake."))
                && pattern.matcher(name).lookingAt();
    }

    public void addCompilerThread(long thread) {
        compilerThreads.add(thread);
    }

    /** Takes the requests for compilations in the order in which they were made, all before the first row. */
    public void request(int compileId, long thread, JvmType type) {
        hostsGraal |= isIn(GRAAL, type);
        if (compilerThreads.contains(thread)) {
            requested.add(compileId);
            return;
        }
        mainThread = threads.isEmpty() ? thread : mainThread;
        Requests requests = threads.computeIfAbsent(thread, unused -> new Requests());
        if (isIn(GRAAL, type)) {
            if (requests.isInGraal) {
                requested.addAll(requests.undecided);
            }
            requests.clearUndecided();
            requests.isInGraal = true;
        } else if (!isLibrary(type) && !isIn(USED_BY_GRAAL, type)) {
            requests.isInGraal = false;
            requests.ranProgram = true;
            requests.clearUndecided();
            requests.tailLeft = 0;
        } else if (compileId > BOOT_COMPILES) {
            requests.undecided.add(compileId);
            requests.undecidedClasses.add(type.name());
            requests.ranUpkeep |= matches(UPKEEP, type);
            if (matches(START_UP, type)) {
                requested.addAll(requests.undecided);
                startUpClasses.addAll(requests.undecidedClasses);
                requests.clearUndecided();
                requests.tailLeft = TAIL_COMPILES;
            } else if (requests.tailLeft-- > 0
                    && (startUpClasses.contains(type.name()) || type.name().startsWith("jdk.internal."))) {
                requested.add(compileId);
            }
        }
    }

    /** Whether the recorder's work made the VM ask for a compile. */
    public boolean asked(int compileId) {
        return requested.contains(compileId);
    }

    /** Whether the requests show JFR's start-up. */
    public boolean hasStarted() {
        return !startUpClasses.isEmpty();
    }

    public void endRequests() {
        threads.forEach((thread, requests) -> {
            if (thread != mainThread && requests.ranUpkeep && !requests.ranProgram) {
                requested.addAll(requests.undecided);
            }
        });
    }

    /** Emits a compilation's row, or holds it back until all the program's are known. */
    public void emit(CompileTask task, RowSink sink) {
        CompilationRow row = task.row;
        if (row.regime == Regime.FORCED || row.regime == Regime.FROZEN) {
            sink.add(row);
        } else if (isOwnCode(task.method.name.type())) {
            row.regime = Regime.RECORDER;
            sink.add(row);
        } else if (requested.contains(row.compileId)
                || ((hostsGraal || Compilers.JVMCI.equals(row.compiler))
                        && isIn(USED_BY_GRAAL, task.method.name.type()))) {
            held.add(new Held(row, task.method));
        } else {
            task.method.isUsedByProgram = true;
            for (CallSite site : task.tree == null ? List.<CallSite>of() : task.tree.sites) {
                if (site.callee != null) {
                    site.callee.isUsedByProgram = true;
                }
            }
            sink.add(row);
        }
    }

    public void emitHeld(RowSink sink) {
        for (Held compile : held) {
            if (!compile.root.isUsedByProgram) {
                compile.row.regime = Regime.RECORDER;
            }
            sink.add(compile.row);
        }
    }
}
