package dev.jitlake.ingest.reader;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives lines one by one. */
@FunctionalInterface
public interface LineSource {
    /** Null at the end. */
    @Nullable
    String next() throws IOException;
}
