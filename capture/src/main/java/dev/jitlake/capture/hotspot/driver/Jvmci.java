package dev.jitlake.capture.hotspot.driver;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the driver needs of the VM's compiler interface: the one way to link an {@code invokedynamic} without running it.
 * It is called by reflection, since no release compiles against it; methods, types and pools are the interface's own.
 */
public final class Jvmci {
    private static final String MODULE = "jdk.internal.vm.ci";

    private final Class<?> javaMethod = meta("JavaMethod");
    private final Class<?> resolvedMethod = meta("ResolvedJavaMethod");
    private final Class<?> javaType = meta("JavaType");
    private final Class<?> resolvedType = meta("ResolvedJavaType");
    private final Class<?> pool = meta("ConstantPool");
    private final Class<?> signature = meta("Signature");

    private final Method lookupJavaMethod = meta("MetaAccessProvider").getMethod("lookupJavaMethod", Executable.class);
    private final Method getDeclaringClass = javaMethod.getMethod("getDeclaringClass");
    private final Method getSignature = javaMethod.getMethod("getSignature");
    private final Method getCode = resolvedMethod.getMethod("getCode");
    private final Method getCodeSize = resolvedMethod.getMethod("getCodeSize");
    private final Method shouldBeInlined = resolvedMethod.getMethod("shouldBeInlined");
    private final Method isConstructor = resolvedMethod.getMethod("isConstructor");
    private final Method getConstantPool = resolvedMethod.getMethod("getConstantPool");
    private final Method getExceptionHandlers = resolvedMethod.getMethod("getExceptionHandlers");
    private final Method catchTypeCpi = meta("ExceptionHandler").getMethod("catchTypeCPI");
    private final Method getParameterCount = signature.getMethod("getParameterCount", boolean.class);
    private final Method getParameterType = signature.getMethod("getParameterType", int.class, resolvedType);
    private final Method getReturnType = signature.getMethod("getReturnType", resolvedType);
    private final Method getFieldType = meta("JavaField").getMethod("getType");
    private final Method getName = javaType.getMethod("getName");
    private final Method resolve = javaType.getMethod("resolve", resolvedType);
    private final Method initialize = resolvedType.getMethod("initialize");
    private final Method isInitialized = resolvedType.getMethod("isInitialized");
    private final Method resolveConcreteMethod =
            resolvedType.getMethod("resolveConcreteMethod", resolvedMethod, resolvedType);
    private final Method isAssignableFrom = resolvedType.getMethod("isAssignableFrom", resolvedType);
    private final Method loadReferencedType = pool.getMethod("loadReferencedType", int.class, int.class, boolean.class);
    private final Method lookupType = pool.getMethod("lookupType", int.class, int.class);
    private final Method lookupMethod = pool.getMethod("lookupMethod", int.class, int.class);
    private final Method lookupField = pool.getMethod("lookupField", int.class, resolvedMethod, int.class);
    private final Method getFieldHolder = meta("JavaField").getMethod("getDeclaringClass");
    private final Method lookupConstant = pool.getMethod("lookupConstant", int.class);
    private final Object metaAccess;

    Jvmci() throws ReflectiveOperationException {
        Object runtime = runtime("JVMCI").getMethod("getRuntime").invoke(null);
        Object backend =
                runtime("JVMCIRuntime").getMethod("getHostJVMCIBackend").invoke(runtime);
        metaAccess = runtime("JVMCIBackend").getMethod("getMetaAccess").invoke(backend);
    }

    /** The options without which a VM refuses these calls. They do not change which compilers it has. */
    public static List<String> vmOptions() {
        return List.of(
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:+EnableJVMCI",
                "--add-exports=" + MODULE + "/jdk.vm.ci.meta=ALL-UNNAMED",
                "--add-exports=" + MODULE + "/jdk.vm.ci.runtime=ALL-UNNAMED");
    }

    private static Class<?> meta(String name) throws ClassNotFoundException {
        return Class.forName("jdk.vm.ci.meta.".concat(name));
    }

    private static Class<?> runtime(String name) throws ClassNotFoundException {
        return Class.forName("jdk.vm.ci.runtime.".concat(name));
    }

    Object methodOf(Executable method) throws ReflectiveOperationException {
        return lookupJavaMethod.invoke(metaAccess, method);
    }

    Object holderOf(Object method) throws ReflectiveOperationException {
        return getDeclaringClass.invoke(method);
    }

    /** Null for a method without bytecode. */
    byte @Nullable [] codeOf(Object method) throws ReflectiveOperationException {
        return (byte[]) getCode.invoke(method);
    }

    int sizeOf(Object method) throws ReflectiveOperationException {
        return (Integer) getCodeSize.invoke(method);
    }

    boolean isForceInline(Object method) throws ReflectiveOperationException {
        return (Boolean) shouldBeInlined.invoke(method);
    }

    boolean isConstructor(Object method) throws ReflectiveOperationException {
        return (Boolean) isConstructor.invoke(method);
    }

    Object poolOf(Object method) throws ReflectiveOperationException {
        return getConstantPool.invoke(method);
    }

    /** The pool indexes of the classes that a method catches. */
    List<Integer> catchesOf(Object method) throws ReflectiveOperationException {
        List<Integer> indexes = new ArrayList<>();
        for (Object handler : (Object[]) getExceptionHandlers.invoke(method)) {
            indexes.add((Integer) catchTypeCpi.invoke(handler));
        }
        indexes.removeAll(List.of(0));
        return indexes;
    }

    /** As {@link Class#getName} gives it. */
    String nameOf(Object type) throws ReflectiveOperationException {
        String descriptor = (String) getName.invoke(type);
        return descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
    }

    boolean isInitialized(Object type) throws ReflectiveOperationException {
        return (Boolean) isInitialized.invoke(type);
    }

    void initialize(Object type) throws ReflectiveOperationException {
        initialize.invoke(type);
    }

    /** Resolves the class or the call site that an instruction names, and initializes nothing. */
    void link(Object constants, int index, int opcode) throws ReflectiveOperationException {
        loadReferencedType.invoke(constants, index, opcode, false);
    }

    void resolveConstant(Object constants, int index) throws ReflectiveOperationException {
        lookupConstant.invoke(constants, index);
    }

    Object typeAt(Object constants, int index, int opcode) throws ReflectiveOperationException {
        return lookupType.invoke(constants, index, opcode);
    }

    /** Null if the call does not link. */
    @Nullable
    Object calleeAt(Object constants, int index, int opcode) throws ReflectiveOperationException {
        Object callee = lookupMethod.invoke(constants, index, opcode);
        return resolvedMethod.isInstance(callee) ? callee : null;
    }

    /** The method that a virtual call runs on an instance of this very class; null if it cannot be the receiver. */
    @Nullable
    Object dispatch(Object callee, Object receiver) throws ReflectiveOperationException {
        return (Boolean) isAssignableFrom.invoke(holderOf(callee), receiver)
                ? resolveConcreteMethod.invoke(receiver, callee, receiver)
                : null;
    }

    /** Loads the type of the field that an instruction names, and returns the class that declares the field. */
    Object loadField(Object constants, int index, int opcode, Object method) throws ReflectiveOperationException {
        Object field = lookupField.invoke(constants, index, method, opcode);
        resolve.invoke(getFieldType.invoke(field), holderOf(method));
        return getFieldHolder.invoke(field);
    }

    /** Loads the classes in a method's signature, as a class's own loader finds them. */
    void loadSignature(Object method, Object accessor) throws ReflectiveOperationException {
        Object types = getSignature.invoke(method);
        for (int i = (Integer) getParameterCount.invoke(types, false) - 1; i >= 0; i--) {
            resolve.invoke(getParameterType.invoke(types, i, accessor), accessor);
        }
        resolve.invoke(getReturnType.invoke(types, accessor), accessor);
    }
}
