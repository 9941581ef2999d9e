package dev.jitlake.capture.hotspot.agent;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Suspends the threads of a program, which would go on adding to its profiles. Those of the VM itself stay awake. */
@SuppressWarnings({"removal", "ReferenceEquality"})
final class ProgramThreads {
    /** The last release whose Thread.suspend works. */
    private static final int LAST_TO_SUSPEND = 19;

    private Thread[] suspended = {};
    private @Nullable Jvmti jvmti;

    static ThreadGroup systemGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    /** @param waiting a thread that is known to do nothing */
    void suspendAllBut(@Nullable Thread waiting) throws Throwable {
        // A thread may start another just before it stops.
        for (int before = -1; before < suspended.length; ) {
            before = suspended.length;
            Thread[] all = new Thread[2 * systemGroup().activeCount() + 16];
            for (int i = systemGroup().enumerate(all) - 1; i >= 0; i--) {
                if (all[i] != waiting && all[i] != Thread.currentThread() && isAwakeInProgram(all[i])) {
                    suspend(all[i]);
                }
            }
        }
    }

    private boolean isAwakeInProgram(Thread thread) {
        for (Thread done : suspended) {
            if (done == thread) {
                return false;
            }
        }
        ThreadGroup group = thread.getThreadGroup();
        return group != null && group.getParent() != null && !"InnocuousThreadGroup".equals(group.getName());
    }

    private void suspend(Thread thread) throws Throwable {
        if (jvmti == null && Runtime.version().feature() > LAST_TO_SUSPEND) {
            jvmti = new Jvmti();
            jvmti.suspendVirtualThreads();
        }
        if (jvmti == null) {
            thread.suspend();
        } else {
            jvmti.suspend(thread);
        }
        suspended = Arrays.copyOf(suspended, suspended.length + 1);
        suspended[suspended.length - 1] = thread;
    }

    void resume() throws Throwable {
        for (Thread thread : suspended) {
            if (jvmti == null) {
                thread.resume();
            } else {
                jvmti.resume(thread);
            }
        }
        if (jvmti != null) {
            jvmti.resumeVirtualThreads();
        }
        suspended = new Thread[0];
        jvmti = null;
    }
}
