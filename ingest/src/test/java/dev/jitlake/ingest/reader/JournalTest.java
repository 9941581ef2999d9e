package dev.jitlake.ingest.reader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    /** 4,096 records of 12 bytes fill exactly three blocks, and 700,001 go to a file. */
    @ParameterizedTest
    @ValueSource(ints = {0, 10, 4_096, 700_001})
    void whatSpillsToDiskComesBack(int records) throws IOException {
        try (Journal journal = new Journal()) {
            Random written = new Random(records);
            for (int i = 0; i < records; i++) {
                journal.putInt(written.nextInt());
                journal.putLong(written.nextLong());
            }

            for (int pass = 0; pass < 2; pass++) {
                Random expected = new Random(records);
                int equal = 0;
                for (journal.rewind(); journal.hasMore(); ) {
                    boolean isEqual =
                            journal.getInt() == expected.nextInt() && journal.getLong() == expected.nextLong();
                    equal += isEqual ? 1 : -1;
                }

                assertThat(equal).isEqualTo(records);
            }
        }
    }
}
