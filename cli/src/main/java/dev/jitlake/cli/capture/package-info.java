/** The commands that record traces. They open no lake. */
@NullMarked
package dev.jitlake.cli.capture;

import org.jspecify.annotations.NullMarked;
