package dev.jitlake.ingest.reader;

import java.io.IOException;

/** A file cannot be used. The message gives the position, where there is one, and the cause. */
public final class CorruptTraceException extends IOException {
    private static final long serialVersionUID = 1;

    private final transient Source source;
    private final boolean mayPass;

    /** @param position such as {@code line 12} or {@code byte 4096} */
    public CorruptTraceException(Source source, String position, String cause) {
        this(source, position + ": " + cause, false);
    }

    public CorruptTraceException(Source source, String cause) {
        this(source, cause, false);
    }

    CorruptTraceException(Source source, String message, boolean mayPass) {
        super(message);
        this.source = source;
        this.mayPass = mayPass;
    }

    public Source source() {
        return source;
    }

    /** True if the fault lies with the file system, not the content, so that another try is worthwhile. */
    public boolean mayPass() {
        return mayPass;
    }
}
