package dev.jitlake.ingest.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.PartSet;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.schemas.FileStatus;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On synthetic rows. Only an ingest of over 25,000 files has a pass that begins after the first of them. */
class InputsTest {
    private Inputs inputs;

    @BeforeEach
    void compare(@TempDir Path folder) {
        Lake lake = Lake.at(folder);
        try (PartSet parts = new PartSet(lake)) {
            Stream.of(
                            entry(file("/a-same", 1)),
                            entry(file("/b-grown", 1)),
                            entry(file("/c-unfinished.zip", 1).inside("log", InputStream::nullInputStream)),
                            entry(file("/d-unreadable", 1)).retried(),
                            entry(file("/e-same", 1)),
                            entry(file("/no-input", 1)))
                    .forEach(entry -> parts.add(null, entry.row()));
            lake.tryCommit(lake.snapshot(), new Commit("test", Instant.EPOCH, parts.take(), List.of()));
        }
        List<Source> files = List.of(
                file("/a-same", 1),
                file("/b-grown", 2),
                file("/c-unfinished.zip", 1),
                file("/d-unreadable", 1),
                file("/e-same", 1),
                file("/f-new", 1));
        inputs = new Inputs(lake, lake.snapshot(), Refresh.forSizes(""), files);
    }

    @Test
    void aFileIsUnchangedOnlyIfItsOwnRowHasItsSizeAndTime() {
        assertThat(IntStream.range(0, 6).filter(inputs::isUnchanged)).containsExactly(0, 4);
    }

    @Test
    void aPassGetsOnlyTheRowsOfItsOwnFiles() {
        assertThat(inputs.unchanged(0, 2).map(Unchanged::name)).containsExactly("/a-same");
        assertThat(inputs.catalog(0, 2).byName()).containsOnlyKeys("/b-grown");
        assertThat(inputs.unchanged(2, 6).map(Unchanged::name)).containsExactly("/e-same");
        assertThat(inputs.catalog(2, 6).byName()).containsOnlyKeys("/c-unfinished.zip!/log", "/d-unreadable");
    }

    private static Source file(String path, long bytes) {
        return new Source(path, null, bytes, 7, Setting.NONE, InputStream::nullInputStream);
    }

    private static FileEntry entry(Source source) {
        return FileEntry.of(source, FileStatus.SKIPPED, null);
    }
}
