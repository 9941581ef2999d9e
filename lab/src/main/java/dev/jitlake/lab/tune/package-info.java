/**
 * Tunes a program's inlining flags: {@link dev.jitlake.lab.tune.Tuning} is the entry. This package keeps the budget, the
 * journal from which a tuning resumes, and what it prints and writes.
 */
@NullMarked
package dev.jitlake.lab.tune;

import org.jspecify.annotations.NullMarked;
