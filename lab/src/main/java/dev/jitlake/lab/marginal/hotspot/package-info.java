/**
 * {@code capture hotspot --marginal}: {@link MarginalCapture} visits the VMs and keeps what they finished, and {@link
 * RootSteps} adds the inlines of one root one by one.
 */
@NullMarked
package dev.jitlake.lab.marginal.hotspot;

import org.jspecify.annotations.NullMarked;
