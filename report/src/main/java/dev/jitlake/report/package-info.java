/**
 * The findings in sentences, and the HTML page. Every figure comes from a job or from an aggregate in SQL, and is
 * drawn by {@code html}.
 */
@NullMarked
package dev.jitlake.report;

import org.jspecify.annotations.NullMarked;
