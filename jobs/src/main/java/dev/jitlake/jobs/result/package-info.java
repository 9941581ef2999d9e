/**
 * What every query and job gives: one table, with notes. It uses no other package of the jobs.
 */
@NullMarked
package dev.jitlake.jobs.result;

import org.jspecify.annotations.NullMarked;
