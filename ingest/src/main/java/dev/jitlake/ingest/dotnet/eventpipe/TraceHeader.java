package dev.jitlake.ingest.dotnet.eventpipe;

import dev.jitlake.ingest.reader.CorruptTraceException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The {@code Trace} object that opens a file. */
public record TraceHeader(Instant startedAt, long startTicks, long ticksPerSecond, int pointerBytes, long pid) {
    static final int BYTES = 48;

    static TraceHeader read(Payload body) throws CorruptTraceException {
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
        TraceHeader header = new TraceHeader(start, body.i64(), body.i64(), body.i32(), body.u32());
        if (header.ticksPerSecond <= 0 || (header.pointerBytes != 4 && header.pointerBytes != 8)) {
            throw body.corrupt("the clock rate or the pointer size is impossible");
        }
        return header;
    }

    public long nanos(long ticks) {
        return Math.round(ticks * (1e9 / ticksPerSecond));
    }
}
