package dev.jitlake.ingest.hotspot.text;

import java.io.Serializable;

/** How a text is laid out. Without tiered compilation, its lines lack a column. */
record Dialect(Form form, boolean isTiered) implements Serializable {}
