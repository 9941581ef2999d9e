package dev.jitlake.lab.tune.search;

/** Where trials run. Times are seconds on a clock that starts with the tuning, and stands while it is interrupted. */
public interface Bench {
    /** Runs a candidate, and stops it at the deadline. The default never comes back failed: that ends the tuning. */
    Trial run(Stage stage, Candidate candidate, double deadline);

    /** When the last step ended. */
    double now();

    /** When the last trial must have ended. It moves if the tuning is resumed with another budget. */
    double end();
}
