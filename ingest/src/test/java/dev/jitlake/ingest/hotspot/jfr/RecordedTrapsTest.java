package dev.jitlake.ingest.hotspot.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.hotspot.jfr.RecordedTraps.Trap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordedTrapsTest {
    /** Synthetic, and long enough for a temporary file. Blocks overlap in time, and many traps share a moment. */
    @Test
    void aStormComesBackAsAStableSortGivesIt() throws IOException {
        Random random = new Random(1);
        List<Trap> storm = new ArrayList<>();
        List<Trap> merged = new ArrayList<>();
        try (RecordedTraps traps = new RecordedTraps()) {
            for (int i = 0; i < 200_000; i++) {
                storm.add(new Trap(i / 4 + random.nextInt(10_000), i % 7, i, -1, 2, 3));
                traps.add(storm.get(i));
            }
            traps.forEach(merged::add);
            storm.sort(Comparator.comparingLong(Trap::atNanos));

            assertThat(traps.firstIn(storm.get(0).compileId()))
                    .isEqualTo(storm.get(0).atNanos());
        }
        assertThat(merged.equals(storm)).isTrue();
    }
}
