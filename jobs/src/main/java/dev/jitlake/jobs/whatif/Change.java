package dev.jitlake.jobs.whatif;

/** A flag and the value to predict for. */
record Change(Flag flag, int value) {}
