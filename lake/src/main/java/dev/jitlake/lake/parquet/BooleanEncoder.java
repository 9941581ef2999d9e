package dev.jitlake.lake.parquet;

import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;

/** One bit for each value. */
final class BooleanEncoder implements Encoder {
    private final PageBytes page = new PageBytes();

    /** The latest values, which do not fill a word. */
    private long bits;

    private int count;
    private int trues;

    @Override
    public void add(Block block, int from, int to) {
        for (int i = from; i < to; i++) {
            bits |= block.numbers[i] << (count % Long.SIZE);
            if (++count % Long.SIZE == 0) {
                write(Long.BYTES);
            }
        }
    }

    private void write(int bytes) {
        page.add(bits, bytes);
        trues += Long.bitCount(bits);
        bits = 0;
    }

    @Override
    public Values take(Statistics<?> statistics) {
        write(RleEncoding.groups(count % Long.SIZE));
        statistics.updateStats(trues == count);
        statistics.updateStats(trues > 0);
        count = 0;
        trues = 0;
        return new Values(Encoding.PLAIN, page.take(), null);
    }
}
