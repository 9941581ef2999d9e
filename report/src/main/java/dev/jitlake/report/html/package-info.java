/** Charts and tables as HTML that needs no script, for the report and for notebooks. Every text given is escaped. */
@NullMarked
package dev.jitlake.report.html;

import org.jspecify.annotations.NullMarked;
