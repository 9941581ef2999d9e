/**
 * Experiments on stock runtimes, which must read what a child process compiled before they can take their next step. It
 * stands above capture, ingest and jobs, and only the command line uses it.
 */
@NullMarked
package dev.jitlake.lab;

import org.jspecify.annotations.NullMarked;
