package dev.jitlake.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedRowsTest {
    @Test
    void syntheticRowsComeBackAsTheyWere() {
        Random random = new Random(1);
        int[] lengths = {0, 1, 254, 255, 256, 509, 510, 511, 9000};
        PackedRows packed = new PackedRows(Table.FILES);
        List<Object[]> expected = new ArrayList<>();
        for (int n = 0; n < 500; n++) {
            StoredRow row = new StoredRow(Table.FILES.columns());
            for (int i = 0; i < row.values.length; i++) {
                // The endings share their first byte in UTF-8.
                String ending = List.of("", "ü", "ö").get(random.nextInt(3));
                Object value = switch (Table.FILES.columns().get(i).type()) {
                    case STRING -> "a".repeat(lengths[random.nextInt(lengths.length)]) + ending;
                    case LONG -> random.nextLong();
                    case TIMESTAMP -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
                    default -> null;
                };
                row.values[i] = random.nextInt(5) == 0 ? null : value;
            }
            packed.add(row);
            expected.add(row.values);
        }
        for (int n = 0; n < expected.size(); n++) {
            assertThat(packed.get(n).values).isEqualTo(expected.get(n));
        }
    }
}
