package dev.jitlake.ingest;

import java.nio.file.Path;

/** A second ingest does the same on a cluster, even if every task runs twice. */
class IncrementalOnClusterIT extends IncrementalIT {
    @Override
    TestLake newLake(Path at) {
        return new TestLake(at).on(new CopyingCluster(2));
    }
}
