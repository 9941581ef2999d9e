package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Log;
import dev.jitlake.lake.log.NewerLakeException;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The result of checking a lake: its whole log, every file of one snapshot and of the tagged ones, and the references
 * between that snapshot's tables.
 *
 * @param problems a sentence for each; none if the lake is sound
 */
public record Verification(long version, int parts, long rows, long bytes, List<String> problems) {
    public static Verification of(Lake lake) {
        Snapshot snapshot = lake.snapshot();
        lake.requireCommits(snapshot);
        List<String> problems = new ArrayList<>();
        attempt(problems, () -> checkLog(lake, problems));
        Set<Part> parts = new LinkedHashSet<>(snapshot.parts());
        int ofLog = problems.size();
        parts.forEach(part -> attempt(problems, () -> checkPart(lake, part)));
        if (problems.size() == ofLog) {
            attempt(problems, () -> problems.addAll(References.broken(lake, snapshot)));
        }
        if (problems.isEmpty()) {
            attempt(problems, () -> problems.addAll(lake.mirrors().problems()));
        }
        // A tag that has been deleted since an earlier snapshot pins nothing any more.
        lake.log()
                .latest()
                .tags()
                .forEach((tag, version) -> attempt(problems, () -> {
                    for (Part part : lake.log().at(version).parts()) {
                        if (parts.add(part)) {
                            List<String> ofTag = new ArrayList<>();
                            attempt(ofTag, () -> checkPart(lake, part));
                            ofTag.forEach(problem -> problems.add(problem + " (only the tag " + tag + " needs it)"));
                        }
                    }
                }));
        if (problems.isEmpty()) {
            attempt(problems, () -> problems.addAll(Secrets.find(lake)));
        }
        return new Verification(
                snapshot.version(),
                parts.size(),
                parts.stream().mapToLong(Part::rows).sum(),
                parts.stream().mapToLong(Part::bytes).sum(),
                List.copyOf(new LinkedHashSet<>(problems)));
    }

    private static void attempt(List<String> problems, Runnable check) {
        try {
            check.run();
        } catch (NewerLakeException e) {
            throw e;
        } catch (JitlakeException e) {
            problems.add(e.getMessage());
        }
    }

    /** Replays every commit from the first, and holds each checkpoint against that. */
    private static void checkLog(Lake lake, List<String> problems) {
        Log log = lake.log();
        NavigableSet<Long> checkpoints = log.versionsIn(Log.CHECKPOINTS);
        NavigableSet<Long> published = new TreeSet<>(checkpoints);
        published.addAll(log.versionsIn(Log.COMMITS));
        Map<String, Part> live = new LinkedHashMap<>();
        Set<String> spent = new HashSet<>();
        Snapshot withoutParts = Snapshot.EMPTY;
        for (long version = 1; version <= published.last(); version++) {
            Commit commit = log.commit(version);
            String location = lake.storage().location(Log.path(Log.COMMITS, version));
            for (String path : commit.remove()) {
                spent.add(path);
                if ((live.remove(path) == null) != commit.operation().equals(Commit.VACUUM)) {
                    problems.add(location + ": the commit cannot remove " + path);
                }
            }
            for (Part part : commit.add()) {
                if (live.put(part.path(), part) != null || spent.contains(part.path())) {
                    problems.add(location + ": the commit adds " + part.path() + ", which an earlier one has named");
                }
            }
            withoutParts = withoutParts.after(
                    List.of(new Commit("", commit.at(), List.of(), List.of(), commit.tags(), commit.horizon())));
            if (checkpoints.contains(version)
                    && !agrees(
                            log,
                            new Snapshot(
                                    version,
                                    List.copyOf(live.values()),
                                    withoutParts.tags(),
                                    withoutParts.horizon()))) {
                problems.add(lake.storage().location(Log.path(Log.CHECKPOINTS, version))
                        + ": the checkpoint is damaged; delete it, since the commits hold the same");
            }
        }
    }

    private static boolean agrees(Log log, Snapshot replayed) {
        try {
            Snapshot stored = log.checkpoint(replayed.version());
            return stored == null || stored.equals(replayed);
        } catch (JitlakeException e) {
            return false;
        }
    }

    private static void checkPart(Lake lake, Part part) {
        lake.check(part);
        Set<String> runs = new HashSet<>();
        long[] rows = {0};
        lake.read(part, Set.of(), row -> {
            rows[0]++;
            if (row.runId() != null) {
                runs.add(row.runId());
            }
        });
        if (rows[0] != part.rows()) {
            throw new JitlakeException(
                    lake.location(part) + ": it has " + rows[0] + " rows, and the log says " + part.rows());
        } else if (!runs.equals(new HashSet<>(part.runs()))) {
            throw new JitlakeException(lake.location(part) + ": it holds other runs than the log says");
        }
    }
}
