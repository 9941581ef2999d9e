package dev.jitlake.ingest.scan;

import dev.jitlake.ingest.bdn.Bdn;
import dev.jitlake.ingest.dotnet.DotNet;
import dev.jitlake.ingest.hotspot.HotSpot;
import dev.jitlake.ingest.jmh.Jmh;
import dev.jitlake.ingest.openj9.OpenJ9;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.ingest.steps.WithSteps;
import java.util.List;

/** The formats that an ingest knows. */
final class Readers {
    private Readers() {}

    static List<TraceReader> create() {
        // The order settles whose lines are read of a shared console. Those that search far into any text come last.
        return List.of(
                new Bdn(),
                new Jmh(),
                new WithSteps("hotspot", new HotSpot()),
                new WithSteps("coreclr", new DotNet()),
                new OpenJ9());
    }
}
