package dev.jitlake.ingest.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.CopyingCluster;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskBalancerTest {
    @Test
    void sharesAreBalancedByWeightAndNotByCount() {
        assertThat(TaskBalancer.of(List.of(1L, 1L, 9L, 1L, 4L, 1L), weight -> weight, 2))
                .containsExactly(List.of(9L), List.of(4L, 1L, 1L, 1L, 1L));
    }

    @Test
    void aLargeCorpusGetsMoreTasksThanSlotsAndASmallOneNoEmptyTask() {
        Cluster threeSlots = new CopyingCluster(1);
        assertThat(TaskBalancer.byBytes(Collections.nCopies(1050, 10L << 20), bytes -> bytes, threeSlots))
                .hasSize(42)
                .allMatch(share -> share.size() == 25);
        assertThat(TaskBalancer.byBytes(List.of(5L, 5L), bytes -> bytes, threeSlots))
                .hasSize(2);
    }
}
