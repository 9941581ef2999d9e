package dev.jitlake.lake.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk, checked and decompressed one at a time. */
final class ChunkPages implements PageReader {
    private final ByteArrayInputStream in;
    private final long valueCount;

    ChunkPages(byte[] chunk, long valueCount) {
        this.in = new ByteArrayInputStream(chunk);
        this.valueCount = valueCount;
    }

    @Override
    public long getTotalValueCount() {
        return valueCount;
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            if (!header.isSetDictionary_page_header()) {
                in.reset();
                return null;
            }
            return new DictionaryPage(
                    content(header), header.getDictionary_page_header().getNum_values(), Encoding.PLAIN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            DataPageHeader data = header.getData_page_header();
            return new DataPageV1(
                    content(header),
                    data.getNum_values(),
                    header.getUncompressed_page_size(),
                    null,
                    Encoding.valueOf(data.getRepetition_level_encoding().name()),
                    Encoding.valueOf(data.getDefinition_level_encoding().name()),
                    Encoding.valueOf(data.getEncoding().name()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BytesInput content(PageHeader header) throws IOException {
        byte[] compressed = in.readNBytes(header.getCompressed_page_size());
        CRC32 crc = new CRC32();
        crc.update(compressed);
        if (header.isSetCrc() && header.getCrc() != (int) crc.getValue()) {
            throw new IOException("a page fails its checksum");
        }
        return BytesInput.from(Zstd.decompress(compressed, header.getUncompressed_page_size()));
    }
}
