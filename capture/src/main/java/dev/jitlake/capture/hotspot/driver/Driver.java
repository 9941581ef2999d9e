package dev.jitlake.capture.hotspot.driver;

import dev.jitlake.capture.hotspot.agent.Server;
import dev.jitlake.capture.hotspot.driver.Protocol.Outcome;
import dev.jitlake.capture.hotspot.driver.Protocol.PlannedClass;
import dev.jitlake.capture.hotspot.driver.Protocol.PlannedMethod;
import dev.jitlake.capture.hotspot.driver.Protocol.Verdict;
import java.io.File;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.test.whitebox.WhiteBox;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the methods of a plan, in its order. All classes are initialized and linked before the first compilation, so that no
 * decision depends on how far the loading has come.
 */
public final class Driver {
    /** The property that names a folder in which to meet a controller, which then chooses what is compiled. */
    public static final String MEETING = "jitlake.meeting";

    private static final int STANDARD_ENTRY = -1;

    /** Callees are linked well beyond the default size limits, so that the passes of a sweep start from one state. */
    private static final int LINKED_BYTES = 100;

    private static final int LINKED_HOT_BYTES = 325;

    private final WhiteBox whiteBox = new WhiteBox();
    private final VmInternals internals = new VmInternals();
    private final List<Request> requests = new ArrayList<>();
    private final List<Verdict> verdicts = new ArrayList<>();

    private record Request(int typeIndex, int methodIndex, String type, PlannedMethod planned, Executable method) {}

    private Driver() throws ReflectiveOperationException {}

    /** The classes that a child VM needs on its class path, less their nested ones. */
    public static List<Class<?>> classes() {
        return List.of(
                Driver.class,
                Protocol.class,
                InitializerGuard.class,
                VmInternals.class,
                FlightRecording.class,
                Linker.class,
                Jvmci.class,
                Instructions.class);
    }

    /** Arguments: the tier; an initializer's time limit in ms; then, to record with JFR, its settings and its file. */
    @SuppressWarnings("CatchAndPrintStackTrace") // Standard error is the shard's output file.
    public static void main(String[] args) {
        int status = 1;
        try {
            FlightRecording recording = args.length > 2 ? new FlightRecording(args[2], args[3]) : null;
            Driver driver = new Driver();
            Protocol.Plan plan = Protocol.readPlan();
            driver.prepare(plan.classes(), new InitializerGuard(Long.parseLong(args[1]), plan.barred()));
            String meeting = System.getProperty(MEETING);
            if (meeting == null) {
                driver.compileAll(Integer.parseInt(args[0]), recording);
            } else {
                Server.serve(new File(meeting), driver.methods());
            }
            if (recording != null) {
                recording.finish();
            }
            Protocol.writeVerdicts(driver.verdicts);
            status = 0;
        } catch (Throwable e) {
            e.printStackTrace();
        } finally {
            // Not exit(): the target may have left threads and shutdown hooks behind.
            Runtime.getRuntime().halt(status);
        }
    }

    private void prepare(List<PlannedClass> plan, InitializerGuard guard) throws ReflectiveOperationException {
        List<Class<?>> ready = new ArrayList<>();
        for (int index = 0; index < plan.size(); index++) {
            PlannedClass planned = plan.get(index);
            Outcome onFailure = Outcome.CLASS_FAILED_TO_LOAD;
            try {
                Class<?> type = Class.forName(planned.name(), false, ClassLoader.getSystemClassLoader());
                Map<String, Executable> declared = declaredBy(type);
                onFailure = Outcome.CLASS_FAILED_TO_INITIALIZE;
                guard.enter(planned.name());
                Class.forName(planned.name(), true, type.getClassLoader());
                request(index, planned, declared);
                ready.add(type);
            } catch (ClassNotFoundException | RuntimeException | Error e) {
                Throwable cause = e.getCause() == null ? e : e.getCause();
                verdicts.add(new Verdict(index, Verdict.WHOLE_CLASS, onFailure, cause.toString()));
            } finally {
                guard.leave();
            }
        }
        for (Class<?> type : ready) {
            internals.resolveClassConstants(type);
        }
        if (Boolean.TRUE.equals(whiteBox.getBooleanVMFlag("EnableJVMCI"))) {
            link(guard);
        }
        guard.stop();
    }

    private void link(InitializerGuard guard) throws ReflectiveOperationException {
        Jvmci vm;
        try {
            vm = new Jvmci();
        } catch (ReflectiveOperationException e) {
            // Its API may change with any release. The count of compilations that were cut short shows the cost.
            System.err.println("jitlake: callees and call sites stay unlinked: ".concat(e.toString()));
            return;
        }
        Linker linker = new Linker(
                vm,
                guard,
                Math.max(LINKED_BYTES, Math.max(flag("MaxInlineSize"), flag("C1MaxInlineSize"))),
                Math.max(LINKED_HOT_BYTES, flag("FreqInlineSize")));
        for (Request request : requests) {
            linker.link(request.method());
        }
        // A string concatenation reaches these through method handles, which no instruction names.
        for (Executable method : Class.forName("java.lang.StringConcatHelper").getDeclaredMethods()) {
            linker.link(method);
        }
    }

    private int flag(String name) {
        Long value = whiteBox.getIntxVMFlag(name);
        return value == null ? 0 : value.intValue();
    }

    private static Map<String, Executable> declaredBy(Class<?> type) {
        Map<String, Executable> declared = new HashMap<>();
        for (Method method : type.getDeclaredMethods()) {
            declared.put(key(method.getName(), descriptor(method.getReturnType(), method)), method);
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            declared.put(key("<init>", descriptor(void.class, constructor)), constructor);
        }
        return declared;
    }

    private static String descriptor(Class<?> result, Executable method) {
        return MethodType.methodType(result, method.getParameterTypes()).toMethodDescriptorString();
    }

    /** A dot is the one character that cannot be in either part. */
    private static String key(String name, String descriptor) {
        return String.join(".", name, descriptor);
    }

    private void request(int typeIndex, PlannedClass type, Map<String, Executable> declared) {
        for (int index = 0; index < type.methods().size(); index++) {
            PlannedMethod planned = type.methods().get(index);
            Executable method = declared.get(key(planned.name(), planned.descriptor()));
            if (method == null) {
                verdicts.add(new Verdict(typeIndex, index, Outcome.HIDDEN_FROM_REFLECTION, ""));
            } else {
                requests.add(new Request(typeIndex, index, type.name(), planned, method));
            }
        }
    }

    private Executable[] methods() {
        Executable[] methods = new Executable[requests.size()];
        for (int index = 0; index < methods.length; index++) {
            methods[index] = requests.get(index).method();
        }
        return methods;
    }

    private void compileAll(int tier, @Nullable FlightRecording recording) throws ReflectiveOperationException {
        long failuresSeen = internals.failedCompilations();
        for (Request request : requests) {
            Outcome outcome = Outcome.COMPILED;
            if (!compile(request, tier, recording)) {
                if (!whiteBox.getBooleanVMFlag("UseCompiler")) {
                    // The code cache is full. Going on would count all further methods as not compilable.
                    Runtime.getRuntime().halt(Protocol.COMPILERS_OFF);
                }
                // WhiteBox answers alike when a task failed and when the VM made no task, which no trace will show.
                long failures = internals.failedCompilations();
                outcome = failures > failuresSeen ? Outcome.COMPILE_FAILED : Outcome.NOT_COMPILABLE;
                failuresSeen = failures;
            }
            verdicts.add(new Verdict(request.typeIndex(), request.methodIndex(), outcome, ""));
        }
    }

    private boolean compile(Request request, int tier, @Nullable FlightRecording recording) {
        if (whiteBox.isMethodCompiled0(request.method(), false)) {
            // A method that has code at this tier gets no new task.
            whiteBox.deoptimizeMethod0(request.method(), false);
        }
        if (recording != null) {
            recording.beginForced(request.type(), request.planned());
        }
        boolean compiled = whiteBox.enqueueMethodForCompilation0(request.method(), tier, STANDARD_ENTRY);
        if (recording != null) {
            recording.endForced();
        }
        return compiled;
    }
}
