package dev.jitlake.capture.hotspot.driver;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/** What the driver needs of the JDK's private API. It is called by reflection, since no release compiles against it. */
public final class VmInternals {
    private final Object javaLang = Class.forName("jdk.internal.access.SharedSecrets")
            .getMethod("getJavaLangAccess")
            .invoke(null);
    private final Method poolOf =
            Class.forName("jdk.internal.access.JavaLangAccess").getMethod("getConstantPool", Class.class);
    private final Class<?> poolType = poolOf.getReturnType();
    private final Method sizeOf = poolType.getMethod("getSize");
    private final Method tagAt = poolType.getMethod("getTagAt", int.class);
    private final Method classAt = poolType.getMethod("getClassAt", int.class);
    private final Object compilers = Class.forName("sun.management.ManagementFactoryHelper")
            .getMethod("getHotspotCompilationMBean")
            .invoke(null);
    private final Class<?> compilersType = Class.forName("sun.management.HotspotCompilationMBean");
    private final Method bailouts = compilersType.getMethod("getBailoutCompileCount");
    private final Method invalidations = compilersType.getMethod("getInvalidatedCompileCount");

    VmInternals() throws ReflectiveOperationException {}

    /** The options without which a VM refuses these calls. */
    public static List<String> vmOptions() {
        return List.of(
                "--add-exports=java.base/jdk.internal.access=ALL-UNNAMED",
                "--add-exports=java.base/jdk.internal.reflect=ALL-UNNAMED",
                "--add-exports=java.management/sun.management=ALL-UNNAMED",
                "-XX:+UsePerfData");
    }

    /** Loads the classes that a class names. The compilers do not inline through a reference that is unresolved. */
    void resolveClassConstants(Class<?> type) throws ReflectiveOperationException {
        Object pool = poolOf.invoke(javaLang, type);
        int size = (Integer) sizeOf.invoke(pool);
        for (int index = 1; index < size; index++) {
            try {
                if (((Enum<?>) tagAt.invoke(pool, index)).name().equals("CLASS")) {
                    classAt.invoke(pool, index);
                }
            } catch (InvocationTargetException missingClass) {
                // As in a real run, calls into an absent dependency stay calls.
            }
        }
    }

    /** The VM's count of compile tasks that ran and gave no code. */
    long failedCompilations() throws ReflectiveOperationException {
        return (Long) bailouts.invoke(compilers) + (Long) invalidations.invoke(compilers);
    }
}
