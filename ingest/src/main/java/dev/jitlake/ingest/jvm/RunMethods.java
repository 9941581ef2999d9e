package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's methods. All but {@link #identify} is for the run's own thread. */
public final class RunMethods {
    private final LongObjectHashMap<RunMethod> byId = new LongObjectHashMap<>(512);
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

    /**
     * The methods of each class. Those that runs share come in the same order in each, and so compress together. The
     * order is by the hashes of package, class and name, which are cheaper to sort than the texts.
     */
    public Collection<List<RunMethod>> byClass() {
        long places = Long.highestOneBit(2L * inOrder.size() + 1) - 1;
        long[] keys = new long[inOrder.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (orderOf(inOrder.get(i).name) & ~places) | i;
        }
        Arrays.sort(keys);
        Map<String, List<RunMethod>> classes = new LinkedHashMap<>();
        for (long key : keys) {
            RunMethod method = inOrder.get((int) (key & places));
            classes.computeIfAbsent(method.name.type().name(), name -> new ArrayList<>(4))
                    .add(method);
        }
        return classes.values();
    }

    private static long orderOf(JvmMethod method) {
        return (long) method.type().namespace().hashCode() << 52
                | (method.type().stable().hashCode() & 0xF_FFFFL) << 32
                | (method.name().hashCode() & 0xFFL) << 24
                | (method.memberId() & 0xFF_FFFF);
    }
}
