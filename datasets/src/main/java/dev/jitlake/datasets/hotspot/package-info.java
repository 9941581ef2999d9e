/** Captures on a stock JDK: forced compilation of modules and jars, and recording of real programs. */
@NullMarked
package dev.jitlake.datasets.hotspot;

import org.jspecify.annotations.NullMarked;
