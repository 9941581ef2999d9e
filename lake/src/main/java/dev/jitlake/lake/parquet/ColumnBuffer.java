package dev.jitlake.lake.parquet;

import java.io.IOException;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/** One column of the open row group. */
sealed interface ColumnBuffer permits ScalarBuffer, MapBuffer {
    /** Takes a value as {@link PartReader} gives it. Rows count from 0 in each row group. */
    void addStored(int row, @Nullable Object value);

    /** Writes the column's chunk, and is empty again. */
    void flush(ParquetFileWriter file, int rows, ZstdPages zstd) throws IOException;
}
