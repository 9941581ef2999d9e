package dev.jitlake.ingest.dotnet.eventpipe;

import dev.jitlake.ingest.reader.CorruptTraceException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * The {@code Trace} object that opens a file.
 *
 * @param pid {@link #NO_PID} if a file of version 6 names no process as the traced one
 */
public record TraceHeader(
        Instant startedAt, long startTicks, long ticksPerSecond, int pointerBytes, long pid, boolean isVersion6) {
    public static final long NO_PID = 0;

    static final int V5_BYTES = 48;

    /** The start time, the clock and the pointer size, with which every version begins. */
    static final int COMMON_BYTES = 36;

    static final String PID_KEY = "ProcessId";

    static TraceHeader read(Payload body, boolean isVersion6) throws CorruptTraceException {
        int year = body.u16();
        int month = body.u16();
        body.u16(); // The day of the week.
        Instant start;
        try {
            start = LocalDateTime.of(year, month, body.u16(), body.u16(), body.u16(), body.u16())
                    .toInstant(ZoneOffset.UTC)
                    .plusMillis(body.u16());
        } catch (DateTimeException e) {
            throw body.corrupt("the start time is no date");
        }
        TraceHeader header = new TraceHeader(
                start, body.i64(), body.i64(), body.i32(), isVersion6 ? pidAmongKeys(body) : body.u32(), isVersion6);
        if (header.ticksPerSecond <= 0 || (header.pointerBytes != 4 && header.pointerBytes != 8)) {
            throw body.corrupt("the clock rate or the pointer size is impossible");
        }
        return header;
    }

    private static long pidAmongKeys(Payload body) throws CorruptTraceException {
        for (long left = body.u32(); left > 0; left--) {
            String key = body.utf8();
            String value = body.utf8();
            if (key.equals(PID_KEY) && value.matches("[0-9]{1,18}")) {
                return Long.parseLong(value);
            }
        }
        return NO_PID;
    }

    public long nanos(long ticks) {
        return Math.round(ticks * (1e9 / ticksPerSecond));
    }
}
