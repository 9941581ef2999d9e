package dev.jitlake.lake.parquet;

import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet column of one row group, compressed: one page, and its dictionary if it has one.
 *
 * @param entries values and NULLs
 * @param pageBytes before compression
 */
record Chunk(
        ColumnDescriptor column,
        int entries,
        Statistics<?> statistics,
        @Nullable DictionaryPage dictionary,
        Encoding encoding,
        int pageBytes,
        BytesInput page) {
    void writeTo(ParquetFileWriter file, int rows) throws IOException {
        file.startColumn(column, entries, CompressionCodecName.ZSTD);
        if (dictionary != null) {
            file.writeDictionaryPage(dictionary);
        }
        file.writeDataPage(entries, pageBytes, page, statistics, rows, Encoding.RLE, Encoding.RLE, encoding);
        file.endColumn();
    }
}
