/** The commands that tune a program's inlining flags. */
@NullMarked
package dev.jitlake.cli.tune;

import org.jspecify.annotations.NullMarked;
