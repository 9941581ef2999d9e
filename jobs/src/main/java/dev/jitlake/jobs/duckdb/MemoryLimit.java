package dev.jitlake.jobs.duckdb;

/**
 * What DuckDB may hold, as in {@code 2GB}.
 *
 * @param usual past this it spills
 * @param highest for a query that does not fit even so
 */
record MemoryLimit(String usual, String highest) {
    static final String VARIABLE = "JITLAKE_QUERY_MEMORY";

    private static final int MEGABYTES_A_THREAD = 350;
    private static final int MOST_MEGABYTES = 2000;

    static MemoryLimit ofEnvironment(int threads) {
        String chosen = System.getenv(VARIABLE);
        return chosen == null
                ? new MemoryLimit(
                        Math.min(MEGABYTES_A_THREAD * Math.max(threads, 2), MOST_MEGABYTES) + "MB",
                        MOST_MEGABYTES + "MB")
                : new MemoryLimit(chosen, chosen);
    }

    MemoryLimit raised() {
        return new MemoryLimit(highest, highest);
    }
}
