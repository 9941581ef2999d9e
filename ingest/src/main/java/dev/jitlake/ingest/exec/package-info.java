/**
 * Runs the stages of {@code scan} and {@code load} on threads, or as the tasks of a {@code Cluster}. It decides where
 * work is done, and nothing about rows.
 */
@NullMarked
package dev.jitlake.ingest.exec;

import org.jspecify.annotations.NullMarked;
