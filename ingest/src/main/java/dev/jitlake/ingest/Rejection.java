package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.JitlakeException;

/** Turns a failure while reading a file into that file's entry. */
final class Rejection {
    private Rejection() {}

    /** @throws JitlakeException if that is the failure: it concerns the lake or the options, and stops the ingest */
    static FileEntry of(FileEntry entry, Exception failure) {
        if (failure instanceof JitlakeException fatal) {
            throw fatal;
        }
        entry.row().status = FileStatus.REJECTED;
        if (failure instanceof CorruptTraceException corrupt) {
            entry.row().message = corrupt.getMessage();
            return corrupt.mayPass() ? entry.retried() : entry;
        }
        StackTraceElement[] stack = failure.getStackTrace();
        entry.row().message = "a fault in jitlake's reader, please report it: " + failure
                + (stack.length == 0 ? "" : " at " + stack[0]);
        return entry.retried();
    }
}
