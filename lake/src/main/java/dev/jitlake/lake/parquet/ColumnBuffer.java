package dev.jitlake.lake.parquet;

import java.io.IOException;
import java.util.List;

/** One column of the open row group. */
sealed interface ColumnBuffer permits ScalarBuffer, MapBuffer {
    /** Gives the chunk of each Parquet column, and is empty again. */
    List<Chunk> take(int rows, ZstdPages zstd) throws IOException;
}
