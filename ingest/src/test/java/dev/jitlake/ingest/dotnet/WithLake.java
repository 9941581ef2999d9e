package dev.jitlake.ingest.dotnet;

import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder for its files, and an empty lake. */
public abstract class WithLake {
    protected Path folder;
    protected TestLake lake;

    @BeforeEach
    final void prepare(@TempDir Path temporary) {
        folder = temporary.resolve("in");
        lake = new TestLake(temporary.resolve("lake"));
    }
}
