package dev.jitlake.ingest.hotspot.text;

import org.jspecify.annotations.Nullable;

/** Knows which compile an inline line belongs to, and closes a compile's tree once no more can come. */
interface Attribution {
    void started(PrintedCompile compile);

    /** The line that retires the code which this compile replaces. */
    default void installed(PrintedCompile compile) {}

    /** Null if the line's compile began before the text does. */
    @Nullable
    PrintedCompile of(long thread, Decision call);

    void lostLine(long thread);

    void closeAll();
}
