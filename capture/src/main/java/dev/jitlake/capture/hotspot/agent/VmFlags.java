package dev.jitlake.capture.hotspot.agent;

import jdk.test.whitebox.WhiteBox;

/** Sets the flags of a running VM: those that a controller asks for, and those that keep its code and profiles still. */
final class VmFlags {
    private static final String COMPILING = "UseCompiler";
    private static final String FLUSHING = "UseCodeCacheFlushing";
    private static final String CUTOFF = "PerMethodRecompilationCutoff";

    private final WhiteBox whiteBox;

    // Read at the start: WhiteBox boxes its answers in Java, which would later show in the profile of boxing.
    private final boolean compiles;
    private final boolean flushes;
    private final long cutoff;

    VmFlags(WhiteBox whiteBox) {
        this.whiteBox = whiteBox;
        compiles = whiteBox.getBooleanVMFlag(COMPILING);
        flushes = whiteBox.getBooleanVMFlag(FLUSHING);
        cutoff = whiteBox.getIntxVMFlag(CUTOFF);
        showOutput(true);
    }

    /** C2 looks at a callee's code, so none may come or go, and it turns wary of a method that has often lost its own. */
    void hold() {
        allowCompiling(false);
        whiteBox.setBooleanVMFlag(FLUSHING, false);
        whiteBox.setIntxVMFlag(CUTOFF, -1);
    }

    void release() {
        allowCompiling(compiles);
        whiteBox.setBooleanVMFlag(FLUSHING, flushes);
        whiteBox.setIntxVMFlag(CUTOFF, cutoff);
    }

    void allowCompiling(boolean isAllowed) {
        whiteBox.setBooleanVMFlag(COMPILING, isAllowed);
    }

    void showOutput(boolean isShown) {
        whiteBox.setBooleanVMFlag("DisplayVMOutput", isShown);
    }

    /** Empty if there is no such flag. Each native answers only for its own type. */
    String get(String name) {
        Object[] answers = {
            whiteBox.getBooleanVMFlag(name),
            whiteBox.getIntxVMFlag(name),
            whiteBox.getUintxVMFlag(name),
            whiteBox.getIntVMFlag(name),
            whiteBox.getUintVMFlag(name),
            whiteBox.getDoubleVMFlag(name),
            whiteBox.getStringVMFlag(name)
        };
        for (Object answer : answers) {
            if (answer != null) {
                return answer.toString();
            }
        }
        return "";
    }

    /** WhiteBox passes in silence over a flag of another type, and over a value that is out of range. */
    void set(String name, String text, double number) {
        whiteBox.setBooleanVMFlag(name, number != 0);
        whiteBox.setIntxVMFlag(name, (long) number);
        whiteBox.setUintxVMFlag(name, (long) number);
        whiteBox.setIntVMFlag(name, (long) number);
        whiteBox.setUintVMFlag(name, (long) number);
        whiteBox.setDoubleVMFlag(name, number);
        whiteBox.setStringVMFlag(name, text);
    }
}
