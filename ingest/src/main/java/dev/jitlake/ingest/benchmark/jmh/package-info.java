/** JMH's JSON results. One file is one run, whose cases keep their raw values and their profilers' metrics. */
@NullMarked
package dev.jitlake.ingest.benchmark.jmh;

import org.jspecify.annotations.NullMarked;
