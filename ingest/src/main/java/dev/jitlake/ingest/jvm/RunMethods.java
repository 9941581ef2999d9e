package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.MethodRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run's methods. All but {@link #identify} is for the run's own thread. */
public final class RunMethods {
    private final LongObjectHashMap<RunMethod> byId = new LongObjectHashMap<>(2048);
    private final List<RunMethod> inOrder = new ArrayList<>();

    /** A null value stands for several hidden classes of one name. */
    private final LongObjectHashMap<@Nullable RunMethod> byIdWithoutAddress = new LongObjectHashMap<>();

    public RunMethod of(JvmMethod name) {
        return enter(identify(name), name);
    }

    /** The one instance for a name, for any thread. The run does not have the method until it is entered. */
    public synchronized RunMethod identify(JvmMethod name) {
        RunMethod method = byId.get(name.id());
        if (method == null) {
            method = new RunMethod(name);
            byId.put(name.id(), method);
        }
        return method;
    }

    /** Counts a method among the run's, under this name if it is new there. */
    public RunMethod enter(RunMethod method, JvmMethod name) {
        if (!method.isEntered) {
            method.isEntered = true;
            method.name = name;
            inOrder.add(method);
            if (name.type().hidden()) {
                long key = name.idWithoutAddress();
                byIdWithoutAddress.put(key, byIdWithoutAddress.containsKey(key) ? null : method);
            }
        }
        return method;
    }

    /** The method that a recording means. On JDK 11 the log has a hidden class's address and the recording has not. */
    public RunMethod ofRecorded(JvmMethod name) {
        RunMethod method = identify(name);
        RunMethod logged = name.type().hidden() && !method.isEntered ? byIdWithoutAddress.get(name.id()) : null;
        return logged != null ? logged : enter(method, name);
    }

    public List<RunMethod> all() {
        return Collections.unmodifiableList(inOrder);
    }

    /** By name, since the methods that runs share then come in the same order in each, and compress together. */
    public void emit(RowSink sink, Function<RunMethod, @Nullable Integer> stackSlots) {
        List<MethodRow> rows = new ArrayList<>(inOrder.size());
        for (RunMethod method : inOrder) {
            if (method.used) {
                MethodRow row = method.name.toRow();
                row.bytecodeBytes = method.bytes() == RunMethod.UNKNOWN ? null : method.bytes();
                row.isForceInline = method.forceInline ? true : null;
                row.stackSlots = method.stackUntested ? stackSlots.apply(method) : null;
                row.sourceFile = method.sourceFile;
                rows.add(row);
            }
        }
        rows.sort((one, other) -> one.rawName.compareTo(other.rawName));
        rows.forEach(sink::add);
    }
}
