package dev.jitlake.ingest.hotspot.text;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a text is laid out. Without tiered compilation, its lines lack a column.
 *
 * @param impliedTier that of the compiles whose lines give none; null for the top tier
 */
record Dialect(Form form, boolean isTiered, @Nullable Integer impliedTier) implements Serializable {
    Dialect(Form form, boolean isTiered) {
        this(form, isTiered, null);
    }

    /** The same layout, of a VM that has only C1. */
    Dialect ofC1() {
        return new Dialect(form, isTiered, 1);
    }
}
