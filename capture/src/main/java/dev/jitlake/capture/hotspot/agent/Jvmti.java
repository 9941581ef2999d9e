package dev.jitlake.capture.hotspot.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Suspends threads on JDK 21 and later, where only the VM's native interface still can. It is called through the
 * foreign function API, so that no C compiler is needed, and that by reflection, since this is compiled for JDK 17.
 */
final class Jvmti {
    private static final int ARGUMENTS = 4;

    // Places in the function tables of jni.h and jvmti.h.
    private static final int GET_ENV = 6;
    private static final int FIND_CLASS = 6;
    private static final int NEW_GLOBAL_REF = 21;
    private static final int GET_STATIC_FIELD_ID = 144;
    private static final int GET_STATIC_OBJECT_FIELD = 145;
    private static final int SUSPEND_THREAD = 4;
    private static final int RESUME_THREAD = 5;
    private static final int SUSPEND_ALL_VIRTUAL_THREADS = 117;
    private static final int RESUME_ALL_VIRTUAL_THREADS = 118;
    private static final int ADD_CAPABILITIES = 141;

    private static final long JNI_VERSION = 0x150000;
    private static final long JVMTI_VERSION = 0x30150000;
    private static final long CAN_SUSPEND = 1L << 20;
    private static final long CAN_SUPPORT_VIRTUAL_THREADS = 1L << 44;
    private static final int THREAD_NOT_ALIVE = 15;

    /** A method handle is compiled anew on its 128th call. */
    private static final int WARM_CALLS = 130;

    /** A foreign call takes no object, so native code fetches the thread from here. */
    @SuppressWarnings("unused")
    private static @Nullable Thread chosen;

    private final Class<?> segment = foreign("MemorySegment");
    private final Object library;
    private final MethodHandle function;
    private final ByteBuffer memory = ByteBuffer.allocateDirect(256).order(ByteOrder.nativeOrder());
    private final long address;
    private final long copy;
    private final long jni;
    private final long jvmti;
    private final long ownClass;
    private final long chosenField;

    Jvmti() throws Throwable {
        Agent.javaLang("addEnableNativeAccessToAllUnnamed").invoke(Agent.javaLang());
        Class<?> arena = foreign("Arena");
        library = foreign("SymbolLookup")
                .getMethod("libraryLookup", String.class, arena)
                .invoke(null, "libjvm.so", arena.getMethod("global").invoke(null));
        function = anyFunction();
        address = addressOf(segment.getMethod("ofBuffer", java.nio.Buffer.class).invoke(null, memory));
        copy = symbol("memcpy");
        for (int i = 0; i < WARM_CALLS; i++) {
            read(address + Long.BYTES);
        }
        call(symbol("JNI_GetCreatedJavaVMs"), address, 1, 0, 0);
        long vm = memory.getLong(0);
        jni = environment(vm, JNI_VERSION);
        jvmti = environment(vm, JVMTI_VERSION);

        long add = entry(jvmti, ADD_CAPABILITIES);
        memory.putLong(0, CAN_SUSPEND | CAN_SUPPORT_VIRTUAL_THREADS).putLong(Long.BYTES, 0);
        check(call(add, jvmti, address, 0, 0));

        // A local reference lasts only until the next native method of this thread, so none may come between.
        long keep = entry(jni, NEW_GLOBAL_REF);
        long name = text(64, Jvmti.class.getName().replace('.', '/'));
        ownClass = call(keep, jni, call(entry(jni, FIND_CLASS), jni, name, 0, 0), 0, 0);
        chosenField = call(
                entry(jni, GET_STATIC_FIELD_ID), jni, ownClass, text(64, "chosen"), text(128, "Ljava/lang/Thread;"));
    }

    void suspend(Thread thread) throws Throwable {
        onThread(SUSPEND_THREAD, thread);
    }

    void resume(Thread thread) throws Throwable {
        onThread(RESUME_THREAD, thread);
    }

    void suspendVirtualThreads() throws Throwable {
        check(call(entry(jvmti, SUSPEND_ALL_VIRTUAL_THREADS), jvmti, 0, 0, 0));
    }

    void resumeVirtualThreads() throws Throwable {
        check(call(entry(jvmti, RESUME_ALL_VIRTUAL_THREADS), jvmti, 0, 0, 0));
    }

    private void onThread(int place, Thread thread) throws Throwable {
        chosen = thread;
        long action = entry(jvmti, place);
        check(call(action, jvmti, call(entry(jni, GET_STATIC_OBJECT_FIELD), jni, ownClass, chosenField, 0), 0, 0));
    }

    private static void check(long result) {
        int error = (int) result;
        if (error != 0 && error != THREAD_NOT_ALIVE) {
            throw new IllegalStateException("cannot hold the program's threads: JVMTI error " + error);
        }
    }

    private long environment(long vm, long version) throws Throwable {
        check(call(entry(vm, GET_ENV), vm, address, version, 0));
        return memory.getLong(0);
    }

    /** Each of the VM's interfaces begins with a pointer to its table of functions. */
    private long entry(long environment, int place) throws Throwable {
        return read(read(environment) + (long) place * Long.BYTES);
    }

    private long read(long pointer) throws Throwable {
        call(copy, address, pointer, Long.BYTES, 0);
        return memory.getLong(0);
    }

    private long text(int offset, String text) {
        memory.put(offset, text.getBytes(US_ASCII)).put(offset + text.length(), (byte) 0);
        return address + offset;
    }

    private long call(long target, long first, long second, long third, long fourth) throws Throwable {
        return (long) function.invokeExact(target, first, second, third, fourth);
    }

    /** Calls the C function at an address with four words, of which it may take fewer. */
    private MethodHandle anyFunction() throws ReflectiveOperationException {
        Class<?> layout = foreign("MemoryLayout");
        Class<?> descriptor = foreign("FunctionDescriptor");
        Class<?> linker = foreign("Linker");
        Object word = foreign("ValueLayout").getField("JAVA_LONG").get(null);
        Object words = Array.newInstance(layout, ARGUMENTS);
        for (int i = 0; i < ARGUMENTS; i++) {
            Array.set(words, i, word);
        }
        Object noOptions = Array.newInstance(foreign("Linker$Option"), 0);
        MethodHandle bySegment = (MethodHandle) linker.getMethod("downcallHandle", descriptor, noOptions.getClass())
                .invoke(
                        linker.getMethod("nativeLinker").invoke(null),
                        descriptor.getMethod("of", layout, words.getClass()).invoke(null, word, words),
                        noOptions);
        MethodHandle at =
                MethodHandles.lookup().findStatic(segment, "ofAddress", MethodType.methodType(segment, long.class));
        return MethodHandles.filterArguments(bySegment, 0, at);
    }

    private long symbol(String name) throws ReflectiveOperationException {
        Object found = foreign("SymbolLookup").getMethod("find", String.class).invoke(library, name);
        return addressOf(((Optional<?>) found).orElseThrow());
    }

    private long addressOf(Object memorySegment) throws ReflectiveOperationException {
        return (Long) segment.getMethod("address").invoke(memorySegment);
    }

    private static Class<?> foreign(String name) throws ClassNotFoundException {
        return Class.forName("java.lang.foreign.".concat(name));
    }
}
