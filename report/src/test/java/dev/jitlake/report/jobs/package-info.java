/** Jobs followed from a lake to their section of the report. */
package dev.jitlake.report.jobs;
