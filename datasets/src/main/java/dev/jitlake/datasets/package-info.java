/** What captures of every runtime share: sweeps, repeats, shards in child processes, resuming and manifests. A runtime supplies a {@link dev.jitlake.datasets.Workload}. */
@NullMarked
package dev.jitlake.datasets;

import org.jspecify.annotations.NullMarked;
