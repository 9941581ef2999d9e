package dev.jitlake.ingest.dotnet.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jitlake.ingest.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of {@code fixtures/ryujit}, and the samples that lie outside the repository. */
final class Texts {
    static final Path REAL = Fixtures.HOME.resolve("fixtures/ryujit");
    static final Path SYNTHETIC = REAL.resolve("synthetic");

    private Texts() {}

    static String real(String name) {
        return new String(Fixtures.unpack(REAL.resolve(name + ".zst")), UTF_8);
    }

    static String synthetic(String name) {
        try {
            return Files.readString(SYNTHETIC.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path write(Path file, String text) {
        return Fixtures.write(file, text.getBytes(UTF_8));
    }

    /** Skips the test where the sample is absent. */
    static Path shared(String name) {
        Path file = Fixtures.HOME.resolveSibling("shared/samples/dotnet").resolve(name);
        assumeTrue(Files.exists(file), file + " is absent");
        return file;
    }
}
