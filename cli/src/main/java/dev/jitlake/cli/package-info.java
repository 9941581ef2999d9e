/** The picocli commands. They parse options, call the other modules and print; they hold no logic of their own. */
@NullMarked
package dev.jitlake.cli;

import org.jspecify.annotations.NullMarked;
