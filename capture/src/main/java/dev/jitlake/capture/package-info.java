/**
 * Records a runtime's Workload in shards, for each point of a sweep and each repeat, and resumes what is missing;
 * Capture is the entry. It writes folders of traces, and knows nothing of ingest or of the lake.
 */
@NullMarked
package dev.jitlake.capture;

import org.jspecify.annotations.NullMarked;
