/**
 * Describes a call site on HotSpot by what is known before the inliner decides it: the bytecode of the callee and of
 * the callers above it, and the earlier decisions. {@link SiteFeatures} is the entry, and {@link Feature} the list.
 */
@NullMarked
package dev.jitlake.lab.features;

import org.jspecify.annotations.NullMarked;
