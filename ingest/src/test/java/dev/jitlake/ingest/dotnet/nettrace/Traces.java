package dev.jitlake.ingest.dotnet.nettrace;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jitlake.ingest.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;

/** The real traces in {@code fixtures/dotnet}, and the larger and third-party ones that lie outside the repository. */
final class Traces {
    static final Path FIXTURES = Fixtures.HOME.resolve("fixtures/dotnet");
    static final Path SIZES = FIXTURES.resolve("sizes");

    private static final Path OUTSIDE = Fixtures.HOME.resolve("../shared/samples/dotnet");

    private Traces() {}

    /** Skips the test if the trace is not here. */
    static Path path(String name) {
        return find(FIXTURES, name + ".nettrace");
    }

    static Path sizes(int version) {
        return find(SIZES, "il-sizes-net" + version + ".tsv");
    }

    private static Path find(Path folder, String name) {
        Path fixture = folder.resolve(name + ".zst");
        if (Files.exists(fixture)) {
            return fixture;
        }
        Path outside = OUTSIDE.resolve(name + ".gz");
        assumeTrue(Files.exists(outside), "needs " + outside);
        return outside;
    }

    static byte[] bytes(String name) {
        return Fixtures.unpack(FIXTURES.resolve(name + ".nettrace.zst"));
    }
}
