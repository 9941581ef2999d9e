package dev.jitlake.lake.parquet;

import java.util.BitSet;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;

/** One bit for each value. */
final class BooleanEncoder implements Encoder {
    private final PageBytes page = new PageBytes();
    private final BitSet seen = new BitSet(2);

    @Override
    public void add(Block block) {
        for (int from = 0; from < block.size; from += Long.SIZE) {
            int count = Math.min(Long.SIZE, block.size - from);
            long bits = 0;
            for (int i = 0; i < count; i++) {
                bits |= block.numbers[from + i] << i;
            }
            page.add(bits, RleEncoding.groups(count));
            seen.set(bits == 0 ? 0 : 1);
            seen.set(Long.bitCount(bits) == count ? 1 : 0);
        }
    }

    @Override
    public Values take(Statistics<?> statistics) {
        statistics.updateStats(!seen.get(0));
        statistics.updateStats(seen.get(1));
        seen.clear();
        return new Values(Encoding.PLAIN, page.take(), null);
    }
}
