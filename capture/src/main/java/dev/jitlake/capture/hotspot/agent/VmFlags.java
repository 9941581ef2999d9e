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

    /** WhiteBox passes in silence over a value that is out of range, so this answers what the flag has become. */
    String set(String name, String value) {
        if (whiteBox.getBooleanVMFlag(name) != null) {
            whiteBox.setBooleanVMFlag(name, value.equals("true"));
            return whiteBox.getBooleanVMFlag(name).toString();
        } else if (whiteBox.getIntxVMFlag(name) != null) {
            whiteBox.setIntxVMFlag(name, Long.parseLong(value));
            return whiteBox.getIntxVMFlag(name).toString();
        } else if (whiteBox.getUintxVMFlag(name) != null) {
            whiteBox.setUintxVMFlag(name, Long.parseLong(value));
            return whiteBox.getUintxVMFlag(name).toString();
        } else if (whiteBox.getIntVMFlag(name) != null) {
            whiteBox.setIntVMFlag(name, Long.parseLong(value));
            return whiteBox.getIntVMFlag(name).toString();
        } else if (whiteBox.getUintVMFlag(name) != null) {
            whiteBox.setUintVMFlag(name, Long.parseLong(value));
            return whiteBox.getUintVMFlag(name).toString();
        } else if (whiteBox.getDoubleVMFlag(name) != null) {
            whiteBox.setDoubleVMFlag(name, Double.parseDouble(value));
            return whiteBox.getDoubleVMFlag(name).toString();
        }
        whiteBox.setStringVMFlag(name, value);
        String text = whiteBox.getStringVMFlag(name);
        return text == null ? "" : text;
    }
}
