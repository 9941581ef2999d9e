/**
 * Runs the user's program under a candidate's flags, on HotSpot or .NET, and measures its speed, JIT time or code size.
 * It knows the flags that each runtime offers.
 */
@NullMarked
package dev.jitlake.lab.tune.program;

import org.jspecify.annotations.NullMarked;
