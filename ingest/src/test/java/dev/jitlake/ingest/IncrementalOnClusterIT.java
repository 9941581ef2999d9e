package dev.jitlake.ingest;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** A second ingest does the same on a cluster, even if every task runs twice. */
@Tag("slow")
class IncrementalOnClusterIT extends IncrementalIT {
    @Override
    TestLake newLake(Path at) {
        return new TestLake(at).on(new CopyingCluster(2));
    }
}
