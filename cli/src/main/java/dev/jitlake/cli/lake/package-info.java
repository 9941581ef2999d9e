/** The commands that inspect and maintain a lake. They read no trace and run no job. */
@NullMarked
package dev.jitlake.cli.lake;

import org.jspecify.annotations.NullMarked;
