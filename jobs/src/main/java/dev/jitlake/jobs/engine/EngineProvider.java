package dev.jitlake.jobs.engine;

/** What runs SQL in place of DuckDB, such as a cluster. */
public interface EngineProvider {
    Engine newEngine();
}
