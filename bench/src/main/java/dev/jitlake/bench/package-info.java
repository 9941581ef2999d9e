/** The performance table. Everything is timed as a whole process, by turns with its baseline. */
@NullMarked
package dev.jitlake.bench;

import org.jspecify.annotations.NullMarked;
