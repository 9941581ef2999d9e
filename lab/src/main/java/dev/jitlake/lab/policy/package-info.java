/**
 * Compiles under a user's inlining heuristic, written as a query over call sites. It asks the query and replays its
 * verdicts in rounds, until each tree agrees with what the query says of that tree.
 */
@NullMarked
package dev.jitlake.lab.policy;

import org.jspecify.annotations.NullMarked;
