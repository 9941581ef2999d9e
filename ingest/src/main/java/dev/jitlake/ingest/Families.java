package dev.jitlake.ingest;

import dev.jitlake.ingest.dotnet.DotNet;
import dev.jitlake.ingest.hotspot.HotSpot;
import dev.jitlake.ingest.trace.Family;
import java.util.List;

/** The formats that an ingest knows. */
final class Families {
    private Families() {}

    static List<Family> create() {
        // .NET comes last: it searches far into any text for a dump among other output.
        return List.of(new HotSpot(), new DotNet());
    }
}
