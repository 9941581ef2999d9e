/**
 * Decides which files make one run: each reader sums up a file in a {@code MatchKey}, and the {@code Planner} weighs
 * the keys. It opens no file, and uses no other package of the ingest.
 */
@NullMarked
package dev.jitlake.ingest.plan;

import org.jspecify.annotations.NullMarked;
