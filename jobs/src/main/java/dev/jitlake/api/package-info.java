/**
 * The public Java API: {@link dev.jitlake.api.Jitlake} opens a lake, and answers with a {@link dev.jitlake.api.Table} or
 * {@link dev.jitlake.api.InlineTrees}.
 *
 * <p>These three types, {@code dev.jitlake.notebooks.Chart} and {@link dev.jitlake.schemas.JitlakeException} are kept from
 * release to release. The interfaces may gain methods, so call them and do not implement them. Every other type is
 * internal, even where it is declared public.
 */
@NullMarked
package dev.jitlake.api;

import org.jspecify.annotations.NullMarked;
