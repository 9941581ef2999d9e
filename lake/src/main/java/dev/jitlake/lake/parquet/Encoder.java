package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Encoded;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column's values into those of a page.
 *
 * <p>parquet-java's encoders pack values into as few bits as they can, which hides repeats from zstd. But compilers
 * inline the same subtrees again and again, so these keep to whole bytes, come out far smaller and cost less.
 */
sealed interface Encoder permits DictionaryEncoder, IntegerEncoder, BooleanEncoder {
    /** Not yet compressed, and valid until the encoder's next call. */
    record Values(
            Encoding encoding, BytesInput bytes, @Nullable DictionaryPage dictionary) {}

    static Encoder of(ColumnType scalar, Encoded.As wanted) {
        return switch (wanted) {
            case PLAIN -> new IntegerEncoder.Plain(scalar);
            case DELTAS -> new IntegerEncoder.Deltas(scalar);
            case DICTIONARY ->
                switch (scalar) {
                    case BOOLEAN -> new BooleanEncoder();
                    case STRING -> new DictionaryEncoder.Texts();
                    default -> new DictionaryEncoder.Numbers(scalar);
                };
        };
    }

    /** Takes the values at some places of a block. */
    void add(Block block, int from, int to);

    /** Ends a page of at least one value, and begins the next. */
    Values take(Statistics<?> statistics);
}
