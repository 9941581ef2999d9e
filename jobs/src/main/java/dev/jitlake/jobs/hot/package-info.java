/** Acts on the hot refusals that the job {@code hot-refusals} finds. It writes HotSpot's compiler directives for them. */
@NullMarked
package dev.jitlake.jobs.hot;

import org.jspecify.annotations.NullMarked;
