package dev.jitlake.ingest;

import dev.jitlake.ingest.hotspot.HotSpot;
import dev.jitlake.ingest.trace.Family;
import java.util.List;

/** The formats that an ingest knows. */
final class Families {
    private Families() {}

    static List<Family> create() {
        return List.of(new HotSpot());
    }
}
