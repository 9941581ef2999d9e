/**
 * What the groups of commands share: streams, exit statuses, and the options that choose a lake, an engine and runs. It
 * knows no single command.
 */
@NullMarked
package dev.jitlake.cli.common;

import org.jspecify.annotations.NullMarked;
