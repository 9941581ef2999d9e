package dev.jitlake.ingest.dotnet.events;

/** A module of the traced process. Its load event may be missing, or come after the events that refer to it. */
public final class LoadedModule {
    final int index;

    /** Empty while it is unknown. */
    public String path = "";

    /** The GUID of its symbol file in hexadecimal, which changes with every build; empty if it has none. */
    public String buildId = "";

    private String fileName = "";
    private String namespace = "";

    LoadedModule(int index) {
        this.index = index;
    }

    /** The path is that of the traced machine, which may run Windows. */
    void locate(String file) {
        path = file;
        fileName = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        int suffix = fileName.lastIndexOf('.');
        namespace = (suffix < 0 ? fileName : fileName.substring(0, suffix)).replace(".Private.", ".");
    }

    public String fileName() {
        return fileName;
    }

    public boolean isCoreLibrary() {
        return fileName.equals("System.Private.CoreLib.dll");
    }

    /** Whether the type is where one would look for it: in the core library, or in a module that begins its name. */
    public boolean isImpliedBy(String type) {
        return isCoreLibrary() || type.startsWith(namespace);
    }

    public String folder() {
        return path.substring(0, path.length() - fileName.length());
    }

    /** Equal for all copies of one module. */
    public String label() {
        return path.isEmpty() ? "#" + index : fileName();
    }
}
