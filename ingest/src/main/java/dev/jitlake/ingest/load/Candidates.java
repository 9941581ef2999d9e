package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.catalog.Refresh;
import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.scan.TraceScanner;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sorts out a group's files before any is stored: which are copies, and which state of a file is the fullest. */
final class Candidates {
    private final Group group;
    private final Batch batch;
    private final List<Candidate> all = new ArrayList<>();
    private final Map<Trace, Prefixes> allPrefixes = new HashMap<>();

    /** How much a state of a file holds. */
    private record Merit(int records, boolean whole, long rows) {
        static final Comparator<Merit> ORDER = Comparator.comparingInt(Merit::records)
                .thenComparing(Merit::whole)
                .thenComparingLong(Merit::rows);
    }

    private Candidates(Group group, Batch batch) {
        this.group = group;
        this.batch = batch;
    }

    /** One candidate per file identity. Files that prove corrupt on the way are entered as rejected. */
    static List<Candidate> of(Group group, TraceScanner scanner, Refresh refresh, Batch batch) {
        Candidates candidates = new Candidates(group, batch);
        candidates.collect();
        // Stored files are opened only if their runs may change.
        if (candidates.all.stream().anyMatch(candidate -> candidate.isNews(refresh))) {
            candidates.all.forEach(candidate -> candidates.reopen(candidate, scanner));
        }
        return candidates.fullest();
    }

    private void collect() {
        Map<String, Candidate> byHash = new HashMap<>();
        for (Group.StoredRun run : group.storedRuns().values()) {
            for (FileEntry entry : run.files()) {
                if (entry.owned()) {
                    Candidate candidate = new Candidate();
                    candidate.stored = entry;
                    all.add(candidate);
                    byHash.put(String.valueOf(entry.row().contentHash), candidate);
                }
            }
        }
        Map<String, Integer> sharing = new HashMap<>();
        for (Trace trace : group.traces()) {
            sharing.merge(trace.probe().identity(), 1, Integer::sum);
        }
        for (Trace trace : group.traces()) {
            try {
                // The common file has no rival, and is hashed while it is read.
                boolean alone = group.storedRuns().isEmpty()
                        && sharing.getOrDefault(trace.probe().identity(), 0) == 1;
                Candidate candidate = alone ? null : byHash.get(trace.hash());
                if (candidate == null) {
                    candidate = new Candidate();
                    all.add(candidate);
                    if (!alone) {
                        byHash.put(trace.hash(), candidate);
                    }
                }
                candidate.arrivals.add(trace);
                candidate.trace = candidate.arrivals.get(0);
            } catch (IOException | RuntimeException e) {
                batch.reject(List.of(trace), e);
            }
        }
    }

    private void reopen(Candidate candidate, TraceScanner scanner) {
        FileEntry stored = candidate.stored;
        if (stored != null && candidate.trace == null) {
            Group.StoredRun run = group.run(stored.runId());
            candidate.trace = scanner.reopen(stored, run.settings().get(stored.row().path));
            for (FileEntry copy : run.files()) {
                if (candidate.trace == null
                        && !copy.owned()
                        && Objects.equals(copy.row().contentHash, stored.row().contentHash)) {
                    candidate.trace = scanner.reopen(copy, run.settings().get(copy.row().path));
                }
            }
        }
    }

    private List<Candidate> fullest() {
        if (all.size() < 2) {
            return all;
        }
        Map<Candidate, KeyedFile> files = new LinkedHashMap<>();
        all.forEach(candidate -> files.put(candidate, candidate.keyed()));
        Map<String, List<Candidate>> byIdentity = new LinkedHashMap<>();
        files.forEach((candidate, file) -> byIdentity
                .computeIfAbsent(longest(grown(candidate, file, files), files).identity, identity -> new ArrayList<>())
                .add(candidate));
        List<Candidate> winners = new ArrayList<>();
        for (List<Candidate> rivals : byIdentity.values()) {
            Candidate winner = rivals.size() == 1 ? rivals.get(0) : choose(rivals);
            if (winner != null) {
                winners.add(winner);
            }
        }
        return winners;
    }

    /** What a stored file that had no lasting identity has grown into, or else the file itself. */
    private static KeyedFile grown(Candidate candidate, KeyedFile file, Map<Candidate, KeyedFile> files) {
        FileEntry gone = candidate.trace == null ? candidate.stored : null;
        if (gone != null) {
            for (Candidate other : files.keySet()) {
                for (Trace arrival : other.arrivals) {
                    if (file.mayHaveGrownInto(arrival.keyed()) && gone.grewInto(arrival)) {
                        return arrival.keyed();
                    }
                }
            }
        }
        return file;
    }

    /** The longest text that begins with all records of one. */
    private KeyedFile longest(KeyedFile file, Map<Candidate, KeyedFile> files) {
        Prefixes own = file.key.prefixes();
        return own.records() == 0
                ? file
                : files.entrySet().stream()
                        .filter(other ->
                                own.begin(other.getValue().key.prefixes()) && isConfirmed(own, other.getKey().trace))
                        .map(Map.Entry::getValue)
                        .max(Comparator.comparingInt((KeyedFile other) ->
                                        other.key.prefixes().records())
                                .thenComparing(other -> other.identity))
                        .orElse(file);
    }

    /** A key has only some prefixes. For a file that is gone, those must do. */
    private boolean isConfirmed(Prefixes shorter, @Nullable Trace longer) {
        if (longer == null || longer.probe().key().prefixes().digests().containsKey(shorter.records())) {
            return true;
        }
        try {
            if (!allPrefixes.containsKey(longer)) {
                allPrefixes.put(longer, group.reader().allPrefixes(longer));
            }
            return shorter.begin(allPrefixes.getOrDefault(longer, Prefixes.NONE));
        } catch (IOException e) {
            return false; // Reading it gives the message.
        }
    }

    private @Nullable Candidate choose(List<Candidate> rivals) {
        List<Candidate> sound = new ArrayList<>();
        Candidate best = null;
        Merit bestMerit = null;
        // Stored candidates come first, so a tie leaves the lake as it is.
        for (Candidate rival : rivals) {
            try {
                Merit merit = merit(rival);
                sound.add(rival);
                if (best == null || bestMerit == null || beats(rival, merit, best, bestMerit)) {
                    best = rival;
                    bestMerit = merit;
                }
            } catch (IOException | RuntimeException e) {
                batch.reject(rival.arrivals, e);
                if (rival.stored != null && best == null) {
                    rival.trace = null;
                    rival.arrivals.clear();
                    best = rival;
                    bestMerit = new Merit(0, true, 0);
                }
            }
        }
        if (best != null) {
            sound.remove(best);
            best.beaten.addAll(sound);
        }
        return best;
    }

    private static boolean beats(Candidate rival, Merit merit, Candidate best, Merit bestMerit) throws IOException {
        if (best.trace == null && best.stored != null && rival.trace != null) {
            if (best.stored.isOf(rival.trace)) {
                return true;
            }
            // A file that is gone cannot be read again, so its size has to stand for its rows.
            return rival.trace.size() > Objects.requireNonNullElse(best.stored.row().sizeBytes, 0L)
                    && (merit.whole || !bestMerit.whole);
        }
        return Merit.ORDER.compare(merit, bestMerit) > 0;
    }

    private Merit merit(Candidate candidate) throws IOException {
        Trace trace = candidate.trace;
        if (trace == null) {
            return new Merit(0, Objects.requireNonNull(candidate.stored).row().status == FileStatus.OK, 0);
        }
        AtomicLong rows = new AtomicLong();
        for (RunPlan plan : group.reader().assemble(List.of(trace))) {
            plan.read(row -> rows.incrementAndGet(), Map.of());
        }
        trace.hash();
        Merit merit = new Merit(trace.probe().key().prefixes().records(), !trace.isPartial(), rows.get());
        trace.forgetNotes();
        return merit;
    }
}
