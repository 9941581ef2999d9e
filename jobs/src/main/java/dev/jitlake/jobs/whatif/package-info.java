/**
 * Predicts a HotSpot run at another value of an inlining flag, by replaying the compiler's rules over its recorded
 * trees. It reads them through a {@code session}, and takes its prices from {@code cost}.
 */
@NullMarked
package dev.jitlake.jobs.whatif;

import org.jspecify.annotations.NullMarked;
