/**
 * Asks a lake of the program's own recordings which flags are worth a trial, and which call sites a winner changed.
 * Nothing that is found here counts as a measurement of a gain.
 */
@NullMarked
package dev.jitlake.lab.tune.survey;

import org.jspecify.annotations.NullMarked;
