/**
 * The registry of the built-in jobs. It stands above the packages that make them, none of which may use it.
 */
@NullMarked
package dev.jitlake.jobs;

import org.jspecify.annotations.NullMarked;
