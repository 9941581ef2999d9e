package dev.jitlake.api;

import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.JitlakeException;
import java.nio.file.Path;
import java.util.Map;

/**
 * One snapshot of a lake, open for the questions of {@code jitlake sql}, {@code run}, {@code tree} and {@code explain}. Later
 * ingests do not change it. For one thread. A wrong name, parameter or query throws a {@link JitlakeException} that says why.
 *
 * <pre>{@code
 * try (Jitlake lake = Jitlake.open(Path.of("jitlake-data"))) {
 *     Table callees = lake.where("runtime=hotspot").run("costliest-callees", Map.of("top", 5));
 *     long[] bytes = callees.longs("inlined_bytes");
 * }
 * }</pre>
 */
public interface Jitlake extends AutoCloseable {
    /** Opens the lake that the commands take by default: {@code $JITLAKE}, else {@code ./jitlake-data}. */
    static Jitlake open() {
        return open(Path.of(System.getenv().getOrDefault("JITLAKE", "jitlake-data")));
    }

    /** Opens the latest snapshot of the lake in a local folder, on embedded DuckDB. */
    static Jitlake open(Path folder) {
        return OpenLake.of(Lake.at(folder));
    }

    /** Opens a lake as it was at a commit or tag, as {@code --at} does. */
    static Jitlake open(Path folder, String commitOrTag) {
        return OpenLake.of(Lake.at(folder).asOf(commitOrTag));
    }

    /**
     * Those of these runs that match, as with {@code --where}. This object keeps its own runs. The two share one
     * database, so closing either closes both.
     *
     * @param selectors each {@code KEY=VALUE} or {@code KEY!=VALUE}; one that matches no run is an error
     */
    Jitlake where(String... selectors);

    /** Runs a query, in DuckDB's SQL, on the tables and views. */
    Table sql(String query);

    /** Runs a job with its default parameters. */
    default Table run(String job) {
        return run(job, Map.of());
    }

    /**
     * Runs a job.
     *
     * @param job a name that {@code jitlake jobs} lists, or the path of a {@code .sql} file
     * @param parameters texts or numbers, as for {@code --param}
     */
    Table run(String job, Map<String, ?> parameters);

    /** Finds up to 20 inline trees of a method. */
    default InlineTrees tree(String method) {
        return tree(method, Map.of());
    }

    /**
     * Finds the inline trees of a method, highest tier first. It is an error if there is none.
     *
     * @param method a full name or its end, such as {@code String::hashCode}; {@code *} stands for any text
     * @param options any of {@code compiler}, {@code tier}, {@code compile_id} and {@code limit}; with {@code base} and
     *     {@code head}, as the job {@code diff} takes them, the two sides' trees are merged
     */
    InlineTrees tree(String method, Map<String, ?> options);

    /**
     * Tells the story of one method in one run, as {@code jitlake explain} does. It is an error if no method has the name.
     *
     * @param method as for {@link #tree}; the start of a signature may follow, as in {@code String::indexOf(I)}
     */
    MethodStory explain(String method);

    /** Frees the database. The tables, trees and stories that it gave stay usable. */
    @Override
    void close();
}
