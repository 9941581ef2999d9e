/** What a capture writes beside its traces, and what it takes out of them. It starts no process. */
@NullMarked
package dev.jitlake.capture.files;

import org.jspecify.annotations.NullMarked;
