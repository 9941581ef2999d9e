package dev.jitlake.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Log;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.lake.upkeep.Tags;
import dev.jitlake.lake.upkeep.Vacuum;
import dev.jitlake.lake.upkeep.Verification;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checkpoints, tags and vacuum, on synthetic rows. */
class HistoryTest {
    private static final Duration WEEK = Duration.ofDays(7);

    @TempDir
    Path folder;

    private Lake lake;

    @BeforeEach
    void open() {
        lake = Lake.at(folder);
    }

    private Part write(String run) {
        try (PartWriter writer = lake.newPart(Table.COUNTERS)) {
            writer.add(run, new CounterRow("n", null, 1));
            return writer.finish();
        }
    }

    /** Commits a new part in place of all others, and returns its file. */
    private Path replace(String run, int daysAgo) {
        Snapshot base = lake.snapshot();
        Part part = write(run);
        List<String> old = base.parts().stream().map(Part::path).toList();
        lake.tryCommit(base, new Commit("test", Instant.now().minus(Duration.ofDays(daysAgo)), List.of(part), old));
        return Path.of(lake.location(part));
    }

    private void commitNothingUpTo(int version) {
        Commit empty = new Commit("test", Instant.EPOCH, List.of(), List.of());
        for (Snapshot base = lake.snapshot(); base.version() < version; base = base.after(List.of(empty))) {
            lake.tryCommit(base, empty);
        }
    }

    private static List<String> runsOf(Lake lake) {
        List<String> runs = new ArrayList<>();
        lake.snapshot().parts().forEach(part -> lake.read(part, row -> runs.add(row.runId())));
        return runs;
    }

    @Test
    void aCheckpointStandsForTheCommitsBeforeIt() throws IOException {
        replace("a", 0);
        Tags.add(lake, "first", null);
        replace("b", 0);
        commitNothingUpTo(152);
        Snapshot replayed = Snapshot.EMPTY.after(lake.commitsAfter(Snapshot.EMPTY));

        assertThat(folder.resolve("_checkpoints").toFile().list())
                .containsExactlyInAnyOrder("00000100.json", "00000150.json");
        assertThat(runsOf(lake.asOf("first"))).containsExactly("a");
        assertThat(runsOf(lake.asOf("120"))).containsExactly("b");

        Files.writeString(folder.resolve("_checkpoints/00000150.json"), "{\"format\": 1, \"ad");
        assertThat(lake.snapshot()).isEqualTo(replayed);
        assertThat(Verification.of(lake).problems())
                .anyMatch(text -> text.contains("150.json: the checkpoint is damaged"));

        Files.delete(folder.resolve("_log/00000003.json"));
        assertThat(lake.snapshot()).isEqualTo(replayed);
        assertThat(Verification.of(lake).problems()).anyMatch(text -> text.contains("003.json: the commit is missing"));

        Files.delete(folder.resolve("_log/00000140.json"));
        assertThatThrownBy(lake::snapshot).hasMessageContaining("00000140.json: the commit is missing");
    }

    @Test
    void aNewerLakeIsRefusedWhereverItShows() throws IOException {
        commitNothingUpTo(50);
        Path next = folder.resolve("_log/00000051.json");
        Files.writeString(next, "{\"format\": 1, \"add\": [{\"table\": \"spills\"}]}");
        assertThatThrownBy(lake::snapshot).hasMessageContainingAll("the table spills", "use a newer jitlake");

        Files.delete(next);
        Files.writeString(folder.resolve("_checkpoints/00000050.json"), "{\"format\": 3, \"add\": 7}");
        assertThatThrownBy(() -> Compaction.run(lake)).hasMessageContainingAll("format 3", "use a newer jitlake");
    }

    @Test
    void aVacuumKeepsWhatATagOrARecentReaderNeeds() {
        Path old = replace("old", 30);
        Path tagged = replace("tagged", 20);
        Path recent = replace("the latest a week ago", 10);
        Path live = replace("live", 1);
        Tags.add(lake, "paper", "2");

        assertThat(Vacuum.run(lake, WEEK, true).replaced()).isEqualTo(1);
        assertThat(old).exists();
        Vacuum.run(lake, WEEK, false);

        assertThat(old).doesNotExist();
        assertThat(List.of(tagged, recent, live)).allMatch(Files::exists);
        assertThat(runsOf(lake.asOf("paper"))).containsExactly("tagged");
        assertThat(runsOf(lake.asOf("3"))).containsExactly("the latest a week ago");
        assertThatThrownBy(() -> lake.asOf("1")).hasMessageContaining("a vacuum has given up its files");
        assertThatThrownBy(() -> Tags.add(lake, "late", "1")).hasMessageContaining("a vacuum has given up");

        Tags.delete(lake, "paper");
        assertThat(Vacuum.run(lake, Duration.ZERO, false).replaced()).isEqualTo(2);
        assertThat(live.getParent().toFile().list())
                .containsExactlyInAnyOrder(live.getFileName().toString(), "_delta_log");
        long version = lake.snapshot().version();
        Vacuum.run(lake, Duration.ZERO, false);
        assertThat(lake.snapshot().version()).isEqualTo(version);
    }

    @Test
    void aVacuumDeletesOldLeftoversAndNothingOfTheUsers() throws IOException {
        Path live = replace("live", 30);
        Path abandoned = Path.of(lake.location(write("abandoned")));
        Path beingWritten = Path.of(lake.location(write("being written")));
        Path draft = Files.writeString(folder.resolve("_log/00000002.json.x.tmp"), "{");
        Path users = Files.writeString(folder.resolve("counters/mine.parquet"), "");
        for (Path file : List.of(live, abandoned, draft, users)) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }

        assertThat(Vacuum.run(lake, WEEK, false).unfinished()).isEqualTo(2);

        assertThat(List.of(abandoned, draft)).noneMatch(Files::exists);
        assertThat(List.of(live, beingWritten, users)).allMatch(Files::exists);
    }

    /** A disk that takes no file until so many parts have been deleted. */
    private Lake onAFullDisk(int deletions) {
        return new Lake(new AlteredStorage(folder) {
            private int left = deletions;

            @Override
            public boolean hasLinks() {
                return true;
            }

            @Override
            public boolean publish(String path, byte[] content) throws IOException {
                if (left > 0) {
                    throw new IOException("No space left on device");
                }
                return disk.publish(path, content);
            }

            @Override
            public void delete(String path) throws IOException {
                left -= disk.exists(path) ? 1 : 0;
                disk.delete(path);
            }
        });
    }

    @Test
    void aVacuumMakesRoomForItsOwnCommit() {
        List<Path> old = List.of(replace("a", 30), replace("b", 30), replace("c", 30));
        replace("live", 30);
        Tags.add(lake, "paper", "2");

        assertThat(Vacuum.run(onAFullDisk(1), WEEK, false).replaced()).isEqualTo(2);

        assertThat(old).filteredOn(Files::exists).containsExactly(old.get(1));
        assertThat(lake.snapshot().horizon()).isEqualTo(4);
        assertThat(runsOf(lake)).containsExactly("live");
    }

    @Test
    void aVacuumThatCannotCommitFreesAllTheSameAndNoOneReliesOnWhatIsGone() {
        Path old = replace("old", 30);
        replace("live", 30);
        List<Part> waiting = List.of(write("waiting"));

        assertThatThrownBy(() -> Vacuum.run(onAFullDisk(99), Duration.ofSeconds(-1), false))
                .hasMessageContainingAll("deleted 2 files", "No space left on device");

        assertThat(old).doesNotExist();
        assertThatThrownBy(() -> lake.asOf("1")).hasMessageContaining("a vacuum has given up its files");
        Commit late = new Commit("test", Instant.now(), waiting, List.of());
        assertThatThrownBy(() -> CommitLoop.run(lake, lake.snapshot(), waiting, (latest, others) -> late))
                .hasMessageContaining("deleted before its commit");
        assertThat(runsOf(lake)).containsExactly("live");
        Vacuum.run(lake, WEEK, false);
        assertThat(lake.snapshot().horizon()).isEqualTo(2);
    }

    @Test
    void aVacuumDeletesNothingBeyondAGapInTheLog() throws IOException {
        commitNothingUpTo(4);
        Path live = replace("live", 0);
        for (int lost = 2; lost <= 4; lost++) {
            Files.delete(folder.resolve(Log.path(Log.COMMITS, lost)));
        }

        assertThatThrownBy(() -> Vacuum.run(lake, Duration.ZERO, false))
                .hasMessageContaining("00000002.json: the commit is missing");
        assertThat(live).exists();
    }

    @Test
    void aTagDoesNotMoveByAccident() {
        replace("a", 0);
        assertThat(Tags.add(lake, "v1", null)).isEqualTo(1);
        assertThat(Tags.add(lake, "v1", "1")).isEqualTo(1);

        assertThatThrownBy(() -> Tags.add(lake, "v1", null)).hasMessageContaining("names commit 1 already");
        assertThatThrownBy(() -> Tags.add(lake, "2027", null)).hasMessageContaining("cannot be a tag");
        assertThatThrownBy(() -> lake.asOf("v2")).hasMessage("there is no tag 'v2'; the lake has v1");
        assertThatThrownBy(() -> lake.asOf("3")).hasMessage("there is no commit 3; the lake has 1 to 2");
        assertThat(lake.snapshot().tags()).isEqualTo(Map.of("v1", 1L));
    }

    @Test
    void aChangeFollowsAnAppendButIsPlannedAgainIfItsPartsAreTouched() {
        replace("a", 0);
        Runnable append = () ->
                lake.tryCommit(lake.snapshot(), new Commit("test", Instant.now(), List.of(write("b")), List.of()));

        assertThat(plansOfACopyBeside(append)).isEqualTo(1);
        assertThat(runsOf(lake)).containsExactly("b", "a");
        assertThat(plansOfACopyBeside(() -> Vacuum.run(lake, Duration.ZERO, false)))
                .isEqualTo(2);
        assertThat(runsOf(lake)).containsExactly("b", "a");
        assertThat(plansOfACopyBeside(() -> replace("c", 0))).isEqualTo(2);
        assertThat(runsOf(lake)).containsExactly("c");
    }

    private int plansOfACopyBeside(Runnable other) {
        AtomicInteger plans = new AtomicInteger();
        return Transaction.run(lake, transaction -> {
            transaction.base().parts().forEach(part -> transaction.rewrite(part, row -> true));
            if (plans.incrementAndGet() == 1) {
                other.run();
            }
            transaction.commit(Commit.COMPACT, commit -> true);
            return plans.get();
        });
    }
}
