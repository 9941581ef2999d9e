package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.JitlakeException;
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
    private final Session session;
    private final Changes changes;
    private final List<Candidate> all = new ArrayList<>();

    /** How much a state of a file holds. */
    private record Merit(boolean whole, long rows) {
        static final Comparator<Merit> ORDER =
                Comparator.comparing(Merit::whole).thenComparingLong(Merit::rows);
    }

    private Candidates(Group group, Session session, Changes changes) {
        this.group = group;
        this.session = session;
        this.changes = changes;
    }

    /** One candidate per file identity. Files that prove corrupt on the way are entered as rejected. */
    static List<Candidate> of(Group group, Session session, Changes changes) {
        Candidates candidates = new Candidates(group, session, changes);
        candidates.collect();
        candidates.reopen();
        return candidates.fullest();
    }

    private void collect() {
        Map<String, Candidate> byHash = new HashMap<>();
        for (String run : group.storedRuns()) {
            for (FileEntry entry : session.catalog.ofRun(run)) {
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
                reject(List.of(trace), e, session, changes);
            }
        }
    }

    /** Stored files are opened only if their runs may change. */
    private void reopen() {
        if (all.stream().noneMatch(candidate -> isNews(candidate, session))) {
            return;
        }
        for (Candidate candidate : all) {
            FileEntry stored = candidate.stored;
            if (stored != null && candidate.trace == null) {
                candidate.trace = session.reopen(stored);
                for (FileEntry copy : session.catalog.ofRun(Objects.requireNonNull(stored.runId()))) {
                    if (candidate.trace == null
                            && !copy.owned()
                            && Objects.equals(copy.row().contentHash, stored.row().contentHash)) {
                        candidate.trace = session.reopen(copy);
                    }
                }
            }
        }
    }

    /** Whether a candidate gives rows that the lake does not have. */
    static boolean isNews(Candidate candidate, Session session) {
        return candidate.stored == null
                || (!candidate.arrivals.isEmpty()
                        && session.catalog.wantsOtherSizes(
                                candidate.stored, candidate.arrivals.get(0).source()));
    }

    private List<Candidate> fullest() {
        Map<String, List<Candidate>> byIdentity = new LinkedHashMap<>();
        for (Candidate candidate : all) {
            byIdentity
                    .computeIfAbsent(identityOrThatOfItsGrownFile(candidate), identity -> new ArrayList<>())
                    .add(candidate);
        }
        List<Candidate> winners = new ArrayList<>();
        for (List<Candidate> rivals : byIdentity.values()) {
            Candidate winner = rivals.size() == 1 ? rivals.get(0) : choose(rivals);
            if (winner != null) {
                winners.add(winner);
            }
        }
        return winners;
    }

    /**
     * A file that was stored when it had hardly begun gets its lasting identity only as it grows, and one that does not
     * name its process never has one.
     */
    private String identityOrThatOfItsGrownFile(Candidate candidate) {
        FileEntry stored = candidate.stored;
        if (stored != null && candidate.trace == null && candidate.identity().startsWith(Probe.TENTATIVE)) {
            String hash = String.valueOf(stored.row().contentHash);
            long size = Objects.requireNonNullElse(stored.row().sizeBytes, 0L);
            String successor = null;
            for (Trace trace : group.traces()) {
                boolean isSameName = trace.source().name().equals(stored.name());
                // Rotation gives a log a number as it grows, and the next part its name.
                if (trace.source().stem().equals(Source.stemOf(stored.name())) && trace.grewFrom(hash, size)) {
                    return trace.probe().identity();
                } else if (isSameName
                        && stored.row().status == FileStatus.PARTIAL
                        && !Probe.isBeside(trace.probe().affinity())
                        && Objects.equals(trace.probe().startedAt(), stored.row().startedAt)) {
                    successor = trace.probe().identity();
                }
            }
            return Objects.requireNonNullElse(successor, candidate.identity());
        }
        return candidate.identity();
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
                reject(rival.arrivals, e, session, changes);
                if (rival.stored != null && best == null) {
                    rival.trace = null;
                    rival.arrivals.clear();
                    best = rival;
                    bestMerit = new Merit(true, 0);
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
            // A file that is gone cannot be read again, so its size has to stand for its rows.
            return rival.trace.size() > Objects.requireNonNullElse(best.stored.row().sizeBytes, 0L)
                    && (merit.whole || !bestMerit.whole);
        }
        return Merit.ORDER.compare(merit, bestMerit) > 0;
    }

    private Merit merit(Candidate candidate) throws IOException {
        Trace trace = candidate.trace;
        if (trace == null) {
            return new Merit(Objects.requireNonNull(candidate.stored).row().status == FileStatus.OK, 0);
        }
        AtomicLong rows = new AtomicLong();
        for (RunPlan plan : group.family().assemble(List.of(trace))) {
            plan.read(row -> rows.incrementAndGet(), Map.of());
        }
        trace.hash();
        Merit merit = new Merit(!trace.isPartial(), rows.get());
        trace.forgetNotes();
        return merit;
    }

    static void reject(List<Trace> traces, Exception failure, Session session, Changes changes) {
        if (failure instanceof JitlakeException fatal) {
            throw fatal;
        }
        for (Trace trace : traces) {
            changes.result(Rejection.of(FileEntry.of(trace, FileStatus.REJECTED, null), failure), session.catalog);
        }
    }
}
