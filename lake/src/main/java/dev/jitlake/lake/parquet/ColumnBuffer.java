package dev.jitlake.lake.parquet;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of the open row group. */
sealed interface ColumnBuffer permits ScalarBuffer, MapBuffer {
    /** Takes a value as {@link PartReader} gives it. Rows count from 0 in each row group. */
    void addStored(int row, @Nullable Object value);

    /** Gives the chunk of each Parquet column, and is empty again. */
    List<Chunk> take(int rows, ZstdPages zstd) throws IOException;
}
