package jdk.test.whitebox;

import java.lang.reflect.Executable;

/** The few WhiteBox natives that the driver calls. Their names and types are fixed by the VM. */
public final class WhiteBox {
    static {
        registerNatives();
    }

    private static native void registerNatives();

    public native boolean enqueueMethodForCompilation0(Executable method, int level, int bci);

    public native boolean isMethodCompiled0(Executable method, boolean osr);

    public native Boolean getBooleanVMFlag(String name);

    public native Long getIntxVMFlag(String name);

    public native int deoptimizeMethod0(Executable method, boolean osr);
}
