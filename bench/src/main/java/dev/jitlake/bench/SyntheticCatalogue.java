package dev.jitlake.bench;

import dev.jitlake.ingest.plan.Affinity;
import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * A made-up corpus, and a lake that has all of it as logs and recordings in pairs. The files are empty, and the lake has
 * rows only in {@code files} and {@code runs}: planning opens nothing else.
 */
final class SyntheticCatalogue {
    private static final int FILES_PER_FOLDER = 1000;
    private static final int COMPILATIONS_PER_RUN = 600;
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    /** The log of a real lake names each run in these tables too. */
    private static final List<Table> UNREAD =
            List.of(Table.METHODS, Table.COMPILATIONS, Table.INLINES, Table.DEOPTS, Table.PHASES, Table.COUNTERS);

    private SyntheticCatalogue() {}

    static void make(Path traces, Path lakeFolder, int files) throws IOException {
        Lake lake = Lake.at(lakeFolder);
        List<Part> parts = new ArrayList<>();
        for (int night = 0; night < files / FILES_PER_FOLDER; night++) {
            parts.addAll(night(night, Files.createDirectories(traces.resolve("night=" + night)), lake));
        }
        if (!lake.tryCommit(lake.snapshot(), new Commit("ingest", START, parts, List.of()))) {
            throw new IOException(lakeFolder + " has another writer");
        }
    }

    private static List<Part> night(int night, Path folder, Lake lake) throws IOException {
        // Links to one file cost no inodes.
        Path empty = Files.createFile(folder.resolve("jitlake-empty"));
        long modified = Files.getLastModifiedTime(empty).to(TimeUnit.NANOSECONDS);
        try (PartWriter files = lake.newPart(Table.FILES);
                PartWriter runs = lake.newPart(Table.RUNS)) {
            for (int i = 0; i < FILES_PER_FOLDER / 2; i++) {
                int pid = night * FILES_PER_FOLDER + i;
                String run = Ids.run("synthetic", Integer.toString(pid));
                Map<String, String> labels = Map.of("night", Integer.toString(night));
                runs.add(run, new RunRow(RunKind.PROCESS, "hotspot", labels, Map.of()));
                for (String kind : List.of("log", "jfr")) {
                    Path file =
                            Files.createLink(folder.resolve("checkout-service-hotspot_pid" + pid + "." + kind), empty);
                    files.add(run, row(file, kind, pid, modified));
                }
            }
            Files.delete(empty);
            Part ofRuns = Objects.requireNonNull(runs.finish());
            List<Part> parts = new ArrayList<>(List.of(Objects.requireNonNull(files.finish()), ofRuns));
            for (Table table : UNREAD) {
                parts.add(new Part(table.sqlName() + "/" + night + ".parquet", table, 0, 0, "", ofRuns.runs()));
            }
            return parts;
        }
    }

    private static FileRow row(Path file, String kind, int pid, long modified) {
        FileRow row = new FileRow(file.toString(), null);
        row.contentHash = Ids.run(row.path) + Ids.run(row.path, kind);
        row.sizeBytes = 1_000_000L;
        row.format = kind.equals("log") ? CompileKey.LOG : CompileKey.RECORDING;
        row.diskBytes = 0L;
        row.modifiedNs = modified;
        row.startedAt = START.plusSeconds(pid);
        // The key is most of a real row, and a plan reads that of every stored file.
        List<CompileKey.Mark> marks = IntStream.rangeClosed(1, COMPILATIONS_PER_RUN)
                .filter(CompileKey::isSampled)
                .mapToObj(id -> new CompileKey.Mark(id, id * 1_000_003, id + pid % 97, id + pid % 97))
                .toList();
        row.affinity = Affinity.of(
                new CompileKey(row.format, pid, row.startedAt.toEpochMilli(), true, List.of(), marks, Prefixes.NONE));
        row.identity = pid + "/" + kind + "/" + row.startedAt.toEpochMilli() + "000000";
        return row;
    }
}
