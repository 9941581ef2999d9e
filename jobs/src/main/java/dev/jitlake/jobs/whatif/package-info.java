/**
 * Predicts a HotSpot run at another value of an inlining flag, by replaying the compiler's rules over its recorded
 * trees. A callee that becomes inlined brings along its own calls, from wherever the lake has them.
 */
@NullMarked
package dev.jitlake.jobs.whatif;

import org.jspecify.annotations.NullMarked;
