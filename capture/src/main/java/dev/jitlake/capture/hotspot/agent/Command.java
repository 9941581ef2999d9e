package dev.jitlake.capture.hotspot.agent;

/** What a controller can ask. A method is known by its handle, its place in the answer to {@link #METHODS}. */
public enum Command {
    /** Stops all compiling but that which is asked for. */
    STOP_COMPILING,
    /** Answers the number of loaded classes, and the name of each. */
    CLASSES,
    /** Takes a place in the answer to {@link #CLASSES}, keeps its methods with C2 code, and answers whether it could. */
    KEEP_COMPILED,
    /**
     * Answers the number of methods, and for each: whether it has C2 code, and C2 code for a loop; its class and name;
     * its result's class; the number of its parameters and their classes.
     */
    METHODS,
    /** Suspends the program's threads. */
    SUSPEND,
    /** Takes a flag's name, and answers its value; empty if there is no such flag. */
    FLAG,
    /** Takes a flag's name and a value, as a text and as a number. */
    SET_FLAG,
    /** Takes a directive, which replaces the last one, and answers whether the VM accepted it. */
    DIRECT,
    /** Takes a handle and whether to discard the code of its loops, or else its ordinary code. */
    DISCARD,
    /** Takes a handle, a level and the offset of a loop or -1, and discards and compiles that code. */
    COMPILE,
    /** Takes a handle, and answers the length of its instructions without the fill behind them; -1 without code. */
    INSTRUCTION_BYTES,
    /** Takes a handle and a class's name, and answers whether the method's class loader has loaded that class now. */
    LOAD,
    /** Takes the same, and answers the class file; no bytes if the loader has none. */
    CLASS_FILE,
    /** Collects garbage, and with it the code that was discarded. */
    COLLECT,
    /** Lets the program go on, and answers once it is exiting. */
    RUN_TO_EXIT,
    /** Lets the program go on for good. */
    LEAVE
}
