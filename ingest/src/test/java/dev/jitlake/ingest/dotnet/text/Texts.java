package dev.jitlake.ingest.dotnet.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of {@code fixtures/ryujit}. */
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
}
