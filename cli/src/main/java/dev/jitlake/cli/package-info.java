/**
 * The entry points, and the list of commands. The commands parse options, call the other modules and print, and hold no
 * logic of their own.
 */
@NullMarked
package dev.jitlake.cli;

import org.jspecify.annotations.NullMarked;
