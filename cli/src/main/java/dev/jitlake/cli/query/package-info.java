/** The commands that ask a lake a question, or say what can be asked. They commit nothing. */
@NullMarked
package dev.jitlake.cli.query;

import org.jspecify.annotations.NullMarked;
