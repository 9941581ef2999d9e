package jdk.test.whitebox;

import java.lang.reflect.Executable;

/** The few WhiteBox natives that the driver and the agent call. Their names and types are fixed by the VM. */
public final class WhiteBox {
    static {
        registerNatives();
    }

    private static native void registerNatives();

    public native boolean enqueueMethodForCompilation0(Executable method, int level, int bci);

    public native boolean isMethodCompiled0(Executable method, boolean osr);

    public native int getMethodCompilationLevel0(Executable method, boolean osr);

    public native Object[] getNMethod0(Executable method, boolean osr);

    public native int addCompilerDirective(String text);

    public native void removeCompilerDirective(int count);

    public native Boolean getBooleanVMFlag(String name);

    public native void setBooleanVMFlag(String name, boolean value);

    public native Long getIntxVMFlag(String name);

    public native void setIntxVMFlag(String name, long value);

    public native Long getUintxVMFlag(String name);

    public native void setUintxVMFlag(String name, long value);

    public native Long getIntVMFlag(String name);

    public native void setIntVMFlag(String name, long value);

    public native Long getUintVMFlag(String name);

    public native void setUintVMFlag(String name, long value);

    public native Double getDoubleVMFlag(String name);

    public native void setDoubleVMFlag(String name, double value);

    public native String getStringVMFlag(String name);

    public native void setStringVMFlag(String name, String value);

    public native int deoptimizeMethod0(Executable method, boolean osr);
}
