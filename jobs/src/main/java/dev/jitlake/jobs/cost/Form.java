package dev.jitlake.jobs.cost;

/** How a compilation's terms and its measure enter the sums. */
enum Form {
    LOG,
    LINEAR,
    /** Each compilation is divided by its size, so that a few giant methods do not set the prices of all. */
    RELATIVE
}
