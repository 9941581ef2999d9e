package dev.jitlake.ingest.hotspot.text;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who printed a line, and when, as far as it says.
 *
 * @param thread a lone number among the decorators stands here, though it may be the pid
 */
record Stamp(long pid, long thread, long uptimeNs, long wallNs) {
    static final long ABSENT = -1;
    static final Stamp NONE = new Stamp(ABSENT, ABSENT, ABSENT, ABSENT);

    /** The C library writes the decimal mark of the VM's locale. */
    private static final Pattern DECORATOR = Pattern.compile(
            "\\[(?:(\\d{1,12})|(\\d{1,9})[.,](\\d{3})s|(\\d{1,13})ms|(\\d{1,18})ns|(\\d{4}-[-+:.\\dT]{23})) *]");

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT);

    /** No VM has been up for as long as the epoch lay back in 2001. */
    private static final long LEAST_WALL_MS = 1_000_000_000_000L;

    private static final long GREATEST_WALL_MS = Long.MAX_VALUE / 1_000_000;

    static Stamp ofUptime(long milliseconds) {
        return new Stamp(ABSENT, ABSENT, milliseconds * 1_000_000, ABSENT);
    }

    /** The VM writes decorators in a fixed order: pid before tid, and {@code timenanos} before {@code uptimenanos}. */
    static Stamp of(String decorators) {
        long pid = ABSENT;
        long thread = ABSENT;
        long uptime = ABSENT;
        long wallMs = ABSENT;
        boolean sawNanos = false;
        for (Matcher one = DECORATOR.matcher(decorators); one.find(); ) {
            if (one.start(1) >= 0) {
                pid = thread;
                thread = Long.parseLong(one.group(1));
            } else if (one.start(2) >= 0) {
                uptime = Long.parseLong(one.group(2) + one.group(3)) * 1_000_000;
            } else if (one.start(4) >= 0) {
                long ms = Long.parseLong(one.group(4));
                wallMs = ms >= LEAST_WALL_MS ? ms : wallMs;
                uptime = ms < LEAST_WALL_MS ? ms * 1_000_000 : uptime;
            } else if (one.start(5) >= 0) {
                // One alone may count from the start of the machine.
                uptime = sawNanos ? Long.parseLong(one.group(5)) : uptime;
                sawNanos = true;
            } else {
                wallMs = milliseconds(one.group(6));
            }
        }
        return new Stamp(pid, thread, uptime, wallMs < 0 || wallMs > GREATEST_WALL_MS ? ABSENT : wallMs * 1_000_000);
    }

    /** The thread alone, which is all that an inline line needs. */
    static long threadOf(String decorators) {
        long thread = ABSENT;
        for (int open = decorators.indexOf('['); open >= 0; open = decorators.indexOf('[', open + 1)) {
            int end = open + 1;
            while (decorators.charAt(end) >= '0' && decorators.charAt(end) <= '9') {
                end++;
            }
            if (end > open + 1 && end - open <= 13 && " ]".indexOf(decorators.charAt(end)) >= 0) {
                thread = Long.parseLong(decorators, open + 1, end, 10);
            }
        }
        return thread;
    }

    private static long milliseconds(String time) {
        try {
            return OffsetDateTime.parse(time, TIME).toInstant().toEpochMilli();
        } catch (DateTimeParseException e) {
            return ABSENT;
        }
    }
}
