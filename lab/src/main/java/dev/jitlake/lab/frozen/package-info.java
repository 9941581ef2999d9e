/** Compiles a warmed program's C2 methods again under each value of a flag, with its profiles as they stand. */
@NullMarked
package dev.jitlake.lab.frozen;

import org.jspecify.annotations.NullMarked;
