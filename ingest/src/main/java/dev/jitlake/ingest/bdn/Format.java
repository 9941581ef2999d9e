package dev.jitlake.ingest.bdn;

/** The kinds of export, the richest first. */
enum Format {
    FULL_JSON("bdn-json"),
    LOG("bdn-log"),
    MEASUREMENTS("bdn-measurements-csv"),
    BRIEF_JSON("bdn-brief-json"),
    TABLE("bdn-table"),
    REPORT_CSV("bdn-report-csv");

    /** The value for {@code files.format}. */
    final String text;

    Format(String text) {
        this.text = text;
    }
}
