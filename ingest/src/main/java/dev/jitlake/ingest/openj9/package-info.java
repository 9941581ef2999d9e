/**
 * Reads OpenJ9's verbose log and console statistics: {@link LineParser} sorts the lines, of which {@link Compilations}
 * makes compilations and trees, and {@link Statistics} counters. It uses {@code ingest.jvm}, and no other reader.
 */
@NullMarked
package dev.jitlake.ingest.openj9;

import org.jspecify.annotations.NullMarked;
