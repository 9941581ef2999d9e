package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.CorruptTraceException;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Trace;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one group into a batch: new runs are added, and a stored run that gains a file is replaced. */
final class GroupReading {
    private final Group group;
    private final Session session;
    private final Batch batch;
    private final FileLedger ledger;

    /** The readable candidates that are in no finished plan. */
    private final Map<Trace, Candidate> open = new LinkedHashMap<>();

    /** The stored files that can no longer be read. Their runs must stay as they are. */
    private final List<FileEntry> gone = new ArrayList<>();

    GroupReading(Group group, Session session, Batch batch) {
        this.group = group;
        this.session = session;
        this.batch = batch;
        this.ledger = new FileLedger(session, batch.changes());
    }

    void run() {
        List<Candidate> candidates = Candidates.of(group, session, batch.changes());
        boolean anyNews = candidates.stream().anyMatch(candidate -> Candidates.isNews(candidate, session));
        for (Candidate candidate : candidates) {
            if (anyNews && candidate.trace != null) {
                open.put(candidate.trace, candidate);
            } else {
                gone.add(Objects.requireNonNull(candidate.stored));
                ledger.stays(candidate);
            }
        }
        Set<@Nullable String> pinned = new HashSet<>();
        gone.forEach(entry -> pinned.add(entry.runId()));
        open.forEach((trace, candidate) -> trace.knownAs(
                pinned.contains(candidate.storedRun()) ? List.of() : candidate.affinities(session.catalog)));
        while (!open.isEmpty()) {
            readPlans();
        }
    }

    /** Goes on until all plans are done or a file fails; the files that are left are then assembled anew. */
    private void readPlans() {
        List<Trace> suspects = List.copyOf(open.keySet());
        try {
            suspects.forEach(Trace::forgetNotes);
            List<RunPlan> plans = group.family().assemble(suspects);
            Map<RunPlan, FileEntry> held = held(plans);
            for (RunPlan plan : plans) {
                suspects = plan.traces();
                settle(plan, held.get(plan));
                suspects.forEach(open::remove);
            }
            if (!open.isEmpty()) {
                suspects = List.copyOf(open.keySet());
                throw new IllegalStateException("no plan has this file");
            }
        } catch (IOException | RuntimeException e) {
            List<Trace> named = suspects.stream()
                    .filter(trace -> e instanceof CorruptTraceException corrupt
                            && corrupt.source().equals(trace.source()))
                    .toList();
            for (Trace trace : named.isEmpty() ? suspects : named) {
                drop(Objects.requireNonNull(open.remove(trace)), e);
            }
        }
    }

    private void drop(Candidate candidate, Exception failure) {
        Candidates.reject(candidate.arrivals, failure, session, batch.changes());
        candidate.arrivals.clear();
        if (candidate.stored != null) {
            gone.add(candidate.stored);
        }
        for (Candidate earlier : candidate.beaten) {
            Candidates.reject(earlier.arrivals, failure, session, batch.changes());
            if (earlier.stored != null) {
                gone.add(earlier.stored);
            }
        }
    }

    private void settle(RunPlan plan, @Nullable FileEntry missing) throws IOException {
        List<Candidate> members = members(plan);
        if (missing != null || isStoredAsItIs(plan, members)) {
            for (Candidate member : members) {
                if (missing != null && member.stored == null) {
                    ledger.waits(member, missing, gone.contains(missing));
                } else {
                    ledger.stays(member);
                }
            }
            return;
        }
        Set<String> replaced = storedRuns(plan);
        Map<String, String> labels = new TreeMap<>();
        for (String run : replaced) {
            session.catalog.labels(run).forEach(labels::putIfAbsent);
        }
        for (Candidate member : members) {
            if (member.stored == null) {
                Objects.requireNonNull(member.trace).source().setting().labels().forEach(labels::putIfAbsent);
            }
        }
        if (replaced.isEmpty()) {
            session.options.labelsOfNewRuns().forEach(labels::putIfAbsent);
        }
        batch.read(plan, labels);
        batch.changes().removedRuns.addAll(replaced);
        batch.changes().replacements += replaced.isEmpty() ? 0 : 1;
        for (Candidate member : members) {
            ledger.joins(member, plan.runId(), labels);
        }
    }

    private boolean isStoredAsItIs(RunPlan plan, List<Candidate> members) {
        for (Candidate member : members) {
            if (Candidates.isNews(member, session) || !plan.runId().equals(member.storedRun())) {
                return false;
            }
        }
        return session.catalog.ofRun(plan.runId()).stream()
                        .filter(FileEntry::owned)
                        .count()
                == members.size();
    }

    /** The plans that would lose or double the rows of a file that is gone, or lose a file's sizes, each with that file. */
    private Map<RunPlan, FileEntry> held(List<RunPlan> plans) {
        Map<RunPlan, FileEntry> held = new HashMap<>();
        Map<String, FileEntry> pinnedRuns = new HashMap<>();
        for (FileEntry entry : gone) {
            pinnedRuns.put(Objects.requireNonNull(entry.runId()), entry);
        }
        for (Candidate candidate : open.values()) {
            if (candidate.stored != null && candidate.lacksItsSizes() && !Candidates.isNews(candidate, session)) {
                pinnedRuns.put(Objects.requireNonNull(candidate.stored.runId()), candidate.stored);
            }
        }
        for (int before = -1; before != held.size() && !pinnedRuns.isEmpty(); ) {
            before = held.size();
            for (RunPlan plan : plans) {
                Set<String> runs = storedRuns(plan);
                FileEntry missing = Stream.concat(runs.stream(), Stream.of(plan.runId()))
                        .filter(pinnedRuns::containsKey)
                        .map(pinnedRuns::get)
                        .findFirst()
                        .orElseGet(() -> gone.stream()
                                .filter(entry -> mayBelong(plan, entry))
                                .findFirst()
                                .orElse(null));
                if (missing != null) {
                    held.put(plan, missing);
                    runs.forEach(run -> pinnedRuns.putIfAbsent(run, missing));
                }
            }
        }
        return held;
    }

    /** Whether a plan may be the same process as a file that cannot be asked any more. */
    private boolean mayBelong(RunPlan plan, FileEntry missing) {
        if (String.valueOf(missing.row().affinity).startsWith(Probe.SKETCHED)) {
            // Only a match of their contents has brought them into one group.
            return true;
        } else if (plan.traces().stream()
                .allMatch(trace -> Neighbours.areStrangers(trace.source(), trace.probe(), missing))) {
            return false;
        }
        Instant start = missing.row().startedAt;
        for (Trace trace : plan.traces()) {
            Instant other = trace.probe().startedAt();
            for (FileEntry stored : session.catalog.ofRun(Objects.requireNonNull(missing.runId()))) {
                if (stored.owned() && trace.probe().format().equals(stored.row().format)) {
                    // Two files of one format are of one process only if they give the very same start.
                    return other != null && other.equals(stored.row().startedAt);
                }
            }
        }
        Instant ours = plan.traces().get(0).probe().startedAt();
        return start == null || ours == null || Probe.sameStart(start, ours);
    }

    private Set<String> storedRuns(RunPlan plan) {
        Set<String> runs = new TreeSet<>();
        for (Candidate member : members(plan)) {
            runs.addAll(member.storedRuns());
        }
        return runs;
    }

    private List<Candidate> members(RunPlan plan) {
        List<Candidate> members = new ArrayList<>();
        for (Trace trace : plan.traces()) {
            members.add(Objects.requireNonNull(open.get(trace)));
        }
        return members;
    }
}
