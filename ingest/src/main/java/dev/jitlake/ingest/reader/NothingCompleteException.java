package dev.jitlake.ingest.reader;

import java.io.IOException;

/** A file of a known format is cut so short that it gives no run. It counts as partial. */
public final class NothingCompleteException extends IOException {
    private static final long serialVersionUID = 1;

    private final String format;

    public NothingCompleteException(String format, String message) {
        super(message);
        this.format = format;
    }

    public String format() {
        return format;
    }
}
