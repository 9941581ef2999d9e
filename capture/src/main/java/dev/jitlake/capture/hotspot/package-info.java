/**
 * The workloads of a stock JDK: forced compilation of modules and jars, and recording of real programs. The code that
 * runs in the child VMs is in the packages below.
 */
@NullMarked
package dev.jitlake.capture.hotspot;

import org.jspecify.annotations.NullMarked;
