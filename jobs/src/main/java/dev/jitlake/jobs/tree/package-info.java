/**
 * The inline trees of a method, alone or merged, as text or as an outline for a page. They are found with SQL through
 * a {@code session}, and know no HTML.
 */
@NullMarked
package dev.jitlake.jobs.tree;

import org.jspecify.annotations.NullMarked;
