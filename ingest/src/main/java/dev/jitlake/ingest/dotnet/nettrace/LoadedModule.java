package dev.jitlake.ingest.dotnet.nettrace;

/** A module of the traced process. Its load event may be missing, or come after the events that refer to it. */
final class LoadedModule {
    final int index;

    /** Empty while it is unknown. */
    String path = "";

    /** The GUID of its symbol file in hexadecimal, which changes with every build; empty if it has none. */
    String buildId = "";

    LoadedModule(int index) {
        this.index = index;
    }

    /** The path is that of the traced machine, which may run Windows. */
    String fileName() {
        return path.substring(folder().length());
    }

    String folder() {
        return path.substring(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    /** Equal for all copies of one module. */
    String label() {
        return path.isEmpty() ? "#" + index : fileName();
    }
}
