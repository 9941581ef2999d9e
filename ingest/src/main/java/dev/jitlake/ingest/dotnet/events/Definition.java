package dev.jitlake.ingest.dotnet.events;

/** A method that the trace has tied to a row of a module's metadata. */
public final class Definition {
    public static final int NONE = -1;
    public static final int UNKNOWN = -1;
    private static final int SEVERAL = -2;

    public final int index;
    public final MethodName name;
    public final LoadedModule module;
    public final int token;
    private int rootBytes = UNKNOWN;

    Definition(int index, MethodName name, LoadedModule module, int token) {
        this.index = index;
        this.name = name;
        this.module = module;
        this.token = token;
    }

    /** A profiler, or an edit in the debugger, can give a method another body. */
    void compiledWith(int ilBytes) {
        if (ilBytes > 0) {
            rootBytes = rootBytes == UNKNOWN || rootBytes == ilBytes ? ilBytes : SEVERAL;
        }
    }

    /** The IL size with which it was compiled, or {@link #UNKNOWN}. */
    public int rootBytes() {
        return Math.max(rootBytes, UNKNOWN);
    }
}
