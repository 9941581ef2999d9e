/**
 * Charts, tables and trees as HTML that needs no script, for the report and for notebooks. It escapes every text, and
 * runs no query.
 */
@NullMarked
package dev.jitlake.report.html;

import org.jspecify.annotations.NullMarked;
