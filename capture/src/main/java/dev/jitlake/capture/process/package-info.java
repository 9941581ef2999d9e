/** Runs child processes, and ends them with all that they started, however the capture ends. It knows no runtime. */
@NullMarked
package dev.jitlake.capture.process;

import org.jspecify.annotations.NullMarked;
