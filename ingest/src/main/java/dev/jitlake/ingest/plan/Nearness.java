package dev.jitlake.ingest.plan;

/** What the names of two files suggest, the least first. It settles only what their content leaves open. */
enum Nearness {
    /** Their folders give one label two values, as {@code repeat=1} and {@code repeat=2} do. */
    APART,
    NONE,
    /** The same name but for its extensions, in another folder. */
    NAMESAKE,
    FOLDER,
    /** One folder, and the same name up to the first dot. */
    FIRST_WORD,
    /** One folder, and the same name but for its extensions. */
    NAME;

    boolean isAtLeast(Nearness other) {
        return compareTo(other) >= 0;
    }
}
