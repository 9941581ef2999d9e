package dev.jitlake.capture.hotspot.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Waits in an unchanged program for the moment to hold it: its exit, a set time, or a call. */
public final class Agent extends Thread {
    /** The last of the JDK's own hooks, which run one by one after those of the program have ended. */
    private static final int LAST_HOOK = 9;

    private static final String ACCESS = "jdk.internal.access";

    private static @Nullable Agent installed;

    private final Instrumentation instrumentation;
    private final File meeting;
    private final long afterMillis;
    private final Server server = new Server(this);
    private final Object lock = new Object();

    /** The thread that waits for the agent, in the exit or in {@link #holdHere}. */
    private @Nullable Thread caller;

    private boolean isExiting;
    private boolean isOver;

    private Agent(Instrumentation instrumentation, File meeting, long afterMillis) {
        super(ProgramThreads.systemGroup(), "jitlake agent");
        this.instrumentation = instrumentation;
        this.meeting = meeting;
        this.afterMillis = afterMillis;
        setDaemon(true);
    }

    /** The classes that a VM needs on its boot class path, less their nested ones. */
    public static List<Class<?>> classes() {
        return List.of(
                Agent.class, Server.class, Command.class, Wire.class, VmFlags.class, ProgramThreads.class, Jvmti.class);
    }

    /** Arguments: the milliseconds after which to hold the program, or 0; a comma; the meeting folder. */
    public static void premain(String arguments, Instrumentation instrumentation) throws ReflectiveOperationException {
        if (installed != null) {
            return; // A program may hand its options to its forks, which have them from the environment too.
        }
        int comma = arguments.indexOf(',');
        Agent agent = new Agent(
                instrumentation,
                new File(arguments.substring(comma + 1)),
                Long.parseLong(arguments.substring(0, comma)));
        installed = agent;
        agent.server.keepTreesOutOfTheLog();
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of(ACCESS, Set.of(Agent.class.getModule())),
                Map.of(),
                Set.of(),
                Map.of());
        Runnable hook = new Runnable() {
            @Override
            public void run() {
                agent.call(true);
            }
        };
        javaLang("registerShutdownHook", int.class, boolean.class, Runnable.class)
                .invoke(javaLang(), LAST_HOOK, false, hook);
        agent.start();
    }

    /** Holds the program now, unless that has happened, and returns when it may go on. */
    public static void holdHere() {
        if (installed != null) {
            installed.call(false);
        }
    }

    static Object javaLang() throws ReflectiveOperationException {
        return Class.forName(ACCESS + ".SharedSecrets")
                .getMethod("getJavaLangAccess")
                .invoke(null);
    }

    static Method javaLang(String name, Class<?>... parameters) throws ReflectiveOperationException {
        return Class.forName(ACCESS + ".JavaLangAccess").getMethod(name, parameters);
    }

    @Override
    public void run() {
        synchronized (lock) {
            long deadline = System.nanoTime() + afterMillis * 1_000_000;
            for (long left = afterMillis; caller == null && (afterMillis == 0 || left > 0); ) {
                await(afterMillis == 0 ? 0 : left);
                left = (deadline - System.nanoTime()) / 1_000_000;
            }
        }
        server.serve(meeting);
        synchronized (lock) {
            isOver = true;
            lock.notifyAll();
        }
    }

    Class<?>[] loadedClasses() {
        return instrumentation.getAllLoadedClasses();
    }

    @Nullable
    Thread caller() {
        synchronized (lock) {
            return caller;
        }
    }

    void runToExit() {
        synchronized (lock) {
            if (!isExiting) {
                caller = null;
                lock.notifyAll();
            }
            while (!isExiting) {
                await(0);
            }
        }
    }

    private void call(boolean isExit) {
        synchronized (lock) {
            isExiting |= isExit;
            caller = currentThread();
            lock.notifyAll();
            while (caller != null && !isOver) {
                await(0);
            }
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller has one.
    private void await(long millis) {
        try {
            lock.wait(millis);
        } catch (InterruptedException byTheProgram) {
            // Keep waiting.
        }
    }
}
