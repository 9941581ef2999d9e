package dev.jitlake.ingest.hotspot.text;

/** How the VM was asked for the text. */
enum Form {
    /** Unified logging with decorators. */
    DECORATED,
    /** Unified logging with the decorators {@code none}. */
    BARE,
    /** PrintCompilation, which writes a line in several pieces, so that other output can land within it. */
    PRINTED
}
