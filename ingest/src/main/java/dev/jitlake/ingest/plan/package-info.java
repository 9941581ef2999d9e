/**
 * Decides which files make one run. Each reader sums up a file in a {@link dev.jitlake.ingest.plan.MatchKey}, and the
 * {@link dev.jitlake.ingest.plan.Planner} weighs the keys without opening a file.
 */
@NullMarked
package dev.jitlake.ingest.plan;

import org.jspecify.annotations.NullMarked;
