/**
 * The entry of an ingest, which takes files through {@code scan}, {@code catalog}, {@code plan} and {@code load} on an
 * executor of {@code exec}. It may use every package below it, and none of those uses it.
 */
@NullMarked
package dev.jitlake.ingest;

import org.jspecify.annotations.NullMarked;
