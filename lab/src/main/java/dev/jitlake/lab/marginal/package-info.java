/**
 * What measuring single inlines takes on any runtime: its options, the sample of roots, the order of the timed
 * compiles, and the progress. It starts no process.
 */
@NullMarked
package dev.jitlake.lab.marginal;

import org.jspecify.annotations.NullMarked;
