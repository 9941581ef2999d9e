package dev.jitlake.jobs.duckdb;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * What DuckDB may hold, as in {@code 2GB}.
 *
 * @param usual past this it spills
 * @param highest for a query that does not fit even so
 */
record MemoryLimit(String usual, String highest) {
    static final String VARIABLE = "JITLAKE_QUERY_MEMORY";

    private static final long MEGABYTES_A_THREAD = 350;
    private static final long MOST_MEGABYTES = 2000;

    /** Most jobs look up each decision's compilation. If the compilations spill, so do all the decisions. */
    private static final long BYTES_A_COMPILATION = 250;

    static MemoryLimit ofEnvironment(int threads, long compilations) {
        String chosen = System.getenv(VARIABLE);
        return chosen != null
                ? new MemoryLimit(chosen, chosen)
                : of(
                        threads,
                        compilations,
                        () -> ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                                .getTotalMemorySize());
    }

    /** @param machineBytes is asked only for a large lake, which may have up to a third of that */
    static MemoryLimit of(int threads, long compilations, LongSupplier machineBytes) {
        long least = Math.min(MEGABYTES_A_THREAD * Math.max(threads, 2), MOST_MEGABYTES);
        long wanted = compilations * BYTES_A_COMPILATION / 1_000_000;
        long room = wanted > least ? machineBytes.getAsLong() / 3_000_000 : 0;
        return new MemoryLimit(
                Math.max(least, Math.min(wanted, room)) + "MB",
                Math.max(MOST_MEGABYTES, Math.min(2 * wanted, room)) + "MB");
    }

    MemoryLimit raised() {
        return new MemoryLimit(highest, highest);
    }
}
