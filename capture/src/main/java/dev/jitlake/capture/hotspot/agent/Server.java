package dev.jitlake.capture.hotspot.agent;

import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import jdk.test.whitebox.WhiteBox;
import org.jspecify.annotations.Nullable;

/** Carries out a controller's {@link Command commands}, and decides nothing. */
public final class Server {
    private static final int C2 = 4;
    private static final int STANDARD_ENTRY = -1;
    private static final long POLL_NANOS = 10_000_000;

    /** Between the instructions and the stubs stand halts on x86, and zeros elsewhere. */
    private static final boolean IS_X86 = "amd64".equals(System.getProperty("os.arch"));

    private static final byte HALT = (byte) 0xF4;

    private final WhiteBox whiteBox = new WhiteBox();
    private final VmFlags flags = new VmFlags(whiteBox);
    private final ProgramThreads threads = new ProgramThreads();
    private final Command[] commands = Command.values();
    private final @Nullable Agent agent;
    private Class<?>[] classes = {};
    private Executable[] methods = {};
    private int methodCount;
    private boolean hasDirective;

    /** @param agent null in a VM that runs no program */
    Server(@Nullable Agent agent) {
        this.agent = agent;
    }

    /** Serves methods that have never run. */
    public static void serve(File meeting, Executable[] methods) {
        Server server = new Server(null);
        server.methods = methods;
        server.methodCount = methods.length;
        server.serve(meeting);
    }

    /** The warm-up's trees are of no use, and writing them would slow its compilers. */
    void keepTreesOutOfTheLog() {
        add("[{match: \"*.*\", Log: false}]");
    }

    /** Returns when the program may go on. A program that has lost its controller, or its agent, ends. */
    @SuppressWarnings("CatchAndPrintStackTrace") // The controller refers the user to the program's output.
    void serve(File meeting) {
        try {
            String name =
                    new File(meeting, new File("/proc/self").getCanonicalFile().getName()).getPath();
            File answers = new File(name.concat(Wire.ANSWERS));
            if (!meeting.exists() || !new File(name.concat(Wire.WAITING)).createNewFile()) {
                return;
            }
            while (!answers.exists()) {
                if (!meeting.exists()) {
                    return;
                }
                LockSupport.parkNanos(POLL_NANOS);
            }
            try (InputStream in = new FileInputStream(name.concat(Wire.COMMANDS));
                    OutputStream out = new FileOutputStream(answers)) {
                serve(new Wire(in, out));
            }
        } catch (EOFException controllerIsGone) {
            Runtime.getRuntime().halt(1);
        } catch (Throwable e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private void serve(Wire wire) throws Throwable {
        wire.write(Runtime.version().feature());
        wire.write(agent == null || agent.caller() != null);
        for (boolean goesOn = true; goesOn; goesOn = obey(commands[wire.readInt()], wire)) {
            wire.write(Wire.DONE);
            wire.flush();
        }
        wire.write(Wire.DONE);
        wire.flush();
    }

    private boolean obey(Command command, Wire wire) throws Throwable {
        switch (command) {
            case STOP_COMPILING -> flags.hold();
            case CLASSES -> listClasses(wire);
            case KEEP_COMPILED -> wire.write(keepCompiled(classes[wire.readInt()]));
            case METHODS -> listMethods(wire);
            case SUSPEND -> threads.suspendAllBut(agent == null ? null : agent.caller());
            case FLAG -> wire.write(flags.get(wire.readText()));
            case SET_FLAG -> flags.set(wire.readText(), wire.readText(), wire.readDouble());
            case DIRECT -> {
                removeDirective();
                hasDirective = add(wire.readText());
                wire.write(hasDirective);
            }
            case DISCARD -> whiteBox.deoptimizeMethod0(methods[wire.readInt()], wire.readBoolean());
            case COMPILE -> compile(methods[wire.readInt()], wire.readInt(), wire.readInt());
            case INSTRUCTION_BYTES -> wire.write(instructionBytes(methods[wire.readInt()]));
            case LOAD -> wire.write(load(methods[wire.readInt()], wire.readText()));
            case CLASS_FILE -> wire.write(classFile(methods[wire.readInt()], wire.readText()));
            case COLLECT -> System.gc();
            case RUN_TO_EXIT, LEAVE -> {
                removeDirective();
                flags.release();
                threads.resume();
                if (command == Command.RUN_TO_EXIT && agent != null) {
                    agent.runToExit();
                }
            }
        }
        return command != Command.LEAVE;
    }

    private void listClasses(Wire wire) throws IOException {
        classes = agent == null ? classes : agent.loadedClasses();
        wire.write(classes.length);
        for (Class<?> type : classes) {
            wire.write(type.getName());
        }
    }

    private boolean keepCompiled(Class<?> type) {
        try {
            keepCompiled(type.getDeclaredConstructors());
            keepCompiled(type.getDeclaredMethods());
            return true;
        } catch (LinkageError | RuntimeException missingClass) {
            // Reflection gives all methods of a class or none.
            return false;
        }
    }

    private void keepCompiled(Executable[] declared) {
        for (Executable method : declared) {
            if (hasC2Code(method, false) || hasC2Code(method, true)) {
                methods = methodCount < methods.length ? methods : Arrays.copyOf(methods, 2 * methodCount + 1024);
                methods[methodCount++] = method;
            }
        }
    }

    private boolean hasC2Code(Executable method, boolean isOsr) {
        return whiteBox.getMethodCompilationLevel0(method, isOsr) == C2;
    }

    private void listMethods(Wire wire) throws IOException {
        wire.write(methodCount);
        for (int handle = 0; handle < methodCount; handle++) {
            Executable method = methods[handle];
            wire.write(hasC2Code(method, false));
            wire.write(hasC2Code(method, true));
            wire.write(method.getDeclaringClass().getName());
            wire.write(method instanceof Method ? method.getName() : "<init>");
            wire.write(method instanceof Method named ? named.getReturnType().getName() : "void");
            wire.write(method.getParameterCount());
            for (Class<?> parameter : method.getParameterTypes()) {
                wire.write(parameter.getName());
            }
        }
    }

    /** The VM would tell the program's output of each directive. */
    private boolean add(String directive) {
        flags.showOutput(false);
        boolean isAdded = whiteBox.addCompilerDirective(directive) == 1;
        flags.showOutput(true);
        return isAdded;
    }

    private void removeDirective() {
        if (hasDirective) {
            whiteBox.removeCompilerDirective(1);
            hasDirective = false;
        }
    }

    private void compile(Executable method, int level, int offset) {
        boolean isOsr = offset != STANDARD_ENTRY;
        // A discard takes more with it: a method's OSR code and its ordinary code go together.
        if (whiteBox.getMethodCompilationLevel0(method, isOsr) != 0) {
            whiteBox.deoptimizeMethod0(method, isOsr);
        }
        flags.allowCompiling(true);
        whiteBox.enqueueMethodForCompilation0(method, level, offset);
        flags.allowCompiling(false);
    }

    private int instructionBytes(Executable method) {
        Object[] code = whiteBox.getNMethod0(method, false);
        if (code == null) {
            return -1;
        }
        byte[] bytes = (byte[]) code[2];
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] == (IS_X86 ? HALT : 0)) {
            end--;
        }
        return IS_X86 ? end : (end + 3) & ~3;
    }

    private static boolean load(Executable method, String name) {
        try {
            Class.forName(name, false, method.getDeclaringClass().getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
            return false;
        }
    }

    private static byte[] classFile(Executable method, String name) {
        String file = name.replace('.', '/').concat(".class");
        ClassLoader loader = method.getDeclaringClass().getClassLoader();
        try (InputStream in =
                (loader == null ? ClassLoader.getSystemClassLoader() : loader).getResourceAsStream(file)) {
            return in == null ? new byte[0] : in.readAllBytes();
        } catch (IOException | RuntimeException e) {
            return new byte[0];
        }
    }
}
