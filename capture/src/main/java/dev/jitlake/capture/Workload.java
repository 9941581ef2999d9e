package dev.jitlake.capture;

import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a runtime contributes to a capture: something to record, in shards that succeed or fail on their own. */
public interface Workload {
    /** Labels of every run. {@code target} is among these or among a shard's. */
    Map<String, String> labels();

    /** Further labels of one shard's runs. */
    default Map<String, String> labels(int shard) {
        return Map.of();
    }

    /** Where ingest finds the class files that were compiled. */
    default List<String> classpath() {
        return List.of();
    }

    /** The .NET modules whose compilations a shard forces; its trace cannot tell them from the others. */
    default List<String> forcedModules(int shard) {
        return List.of();
    }

    /** Whether its accounts mark the methods that were {@code MethodAccount.CUT_SHORT cut short}. */
    default boolean seesCutCompilations() {
        return false;
    }

    /** Whether one shard holds all of the sweep and its repeats, so that it is recorded once, with the fixed flags. */
    default boolean sweepsItself() {
        return false;
    }

    /** What an experiment has to say of all that a capture's folder holds, for the end of the capture. */
    default List<String> summary(Path folder) {
        return List.of();
    }

    /** Everything but flags that decides what the traces hold. A capture resumes only if these are unchanged. */
    Map<String, String> settings();

    /** For each shard, the number of methods that it must account for. A program is one shard, with no account. */
    default List<Integer> shardSizes() {
        return List.of(0);
    }

    /**
     * Records one shard into an existing folder, with a {@code MethodAccount} if it forces compilations. The folder
     * is moved afterwards. Several threads may call this at once.
     */
    void record(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure;
}
