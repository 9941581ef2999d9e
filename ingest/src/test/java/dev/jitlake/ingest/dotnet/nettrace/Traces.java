package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.Fixtures;
import java.nio.file.Path;

/** The real traces in {@code fixtures/dotnet}. */
final class Traces {
    static final Path FIXTURES = Fixtures.HOME.resolve("fixtures/dotnet");
    static final Path SIZES = FIXTURES.resolve("sizes");

    private Traces() {}

    static Path path(String name) {
        return FIXTURES.resolve(name + ".nettrace.zst");
    }

    static Path sizes(int version) {
        return SIZES.resolve("il-sizes-net" + version + ".tsv.zst");
    }

    static byte[] bytes(String name) {
        return Fixtures.unpack(path(name));
    }
}
