/**
 * The methods' pages of the report: the links that lead to them, and their stories and trees, packed for the scripts of
 * the same folder, which search and draw them. It words nothing of a story, which is {@code jobs.story}'s.
 */
@NullMarked
package dev.jitlake.report.pages;

import org.jspecify.annotations.NullMarked;
