package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.catalog.Refresh;
import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.plan.Planner;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.scan.TraceScanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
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
public final class GroupLoader {
    private final Group group;
    private final Refresh refresh;
    private final Batch batch;
    private final FileLedger ledger;

    /** The readable candidates that are in no finished plan. */
    private final Map<Trace, Candidate> open = new LinkedHashMap<>();

    /** The stored files that can no longer be read. Their runs must stay as they are. */
    private final List<FileEntry> gone = new ArrayList<>();

    private GroupLoader(Group group, Refresh refresh, Batch batch) {
        this.group = group;
        this.refresh = refresh;
        this.batch = batch;
        this.ledger = new FileLedger(group, refresh.sizeSources(), batch);
    }

    public static void load(Group group, TraceScanner scanner, Refresh refresh, Batch batch) {
        new GroupLoader(group, refresh, batch).load(Candidates.of(group, scanner, refresh, batch));
    }

    private void load(List<Candidate> candidates) {
        boolean anyNews = candidates.stream().anyMatch(candidate -> candidate.isNews(refresh));
        for (Candidate candidate : candidates) {
            if (anyNews && candidate.trace != null) {
                open.put(candidate.trace, candidate);
            } else {
                gone.add(Objects.requireNonNull(candidate.stored));
                ledger.stays(candidate);
            }
        }
        while (!open.isEmpty()) {
            readPlans();
        }
    }

    /** Goes on until all plans are done or a file fails; the files that are left are then assembled anew. */
    private void readPlans() {
        List<Trace> suspects = List.copyOf(open.keySet());
        try {
            suspects.forEach(Trace::forgetNotes);
            Map<KeyedFile, Trace> traces = new LinkedHashMap<>();
            Map<KeyedFile, FileEntry> absent = new HashMap<>();
            Planner planner = plan(traces, absent);
            List<RunPlan> plans = new ArrayList<>();
            Map<RunPlan, FileEntry> held = new HashMap<>();
            for (List<KeyedFile> run : planner.runs()) {
                suspects = run.stream()
                        .map(traces::get)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
                for (RunPlan plan :
                        suspects.isEmpty() ? List.<RunPlan>of() : group.reader().assemble(suspects)) {
                    plans.add(plan);
                    run.stream()
                            .map(absent::get)
                            .filter(Objects::nonNull)
                            .forEach(file -> held.putIfAbsent(plan, file));
                }
            }
            traces.forEach(
                    (file, trace) -> Stream.ofNullable(planner.doubtAbout(file)).forEach(trace::remark));
            holdStoredRuns(plans, held);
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

    /** Plans the open files under each of their names, and those that are gone. Fills in what each key stands for. */
    private Planner plan(Map<KeyedFile, Trace> traces, Map<KeyedFile, FileEntry> absent) throws IOException {
        Map<Trace, KeyedFile> anyName = new HashMap<>();
        open.forEach((trace, candidate) -> {
            for (String name : candidate.names(group)) {
                KeyedFile file =
                        new KeyedFile(name, trace.probe().key(), trace.probe().identity(), candidate.storedRun(), null);
                traces.put(file, trace);
                anyName.put(trace, file);
            }
        });
        gone.forEach(entry -> absent.put(entry.keyed(true), entry));
        return new Planner(
                Stream.concat(traces.keySet().stream(), absent.keySet().stream())
                        .toList(),
                group.reader().pieces(List.copyOf(open.keySet())).stream()
                        .map(pieces -> pieces.stream().map(anyName::get).toList())
                        .toList());
    }

    private void drop(Candidate candidate, Exception failure) {
        batch.reject(candidate.arrivals, failure);
        candidate.arrivals.clear();
        if (candidate.stored != null) {
            gone.add(candidate.stored);
        }
        for (Candidate earlier : candidate.beaten) {
            batch.reject(earlier.arrivals, failure);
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
            group.run(run).labels().forEach(labels::putIfAbsent);
        }
        for (Candidate member : members) {
            // Of a link and its target, either may be the one that lies below the labels.
            if (member.stored == null) {
                member.arrivals.forEach(copy -> copy.source().setting().labels().forEach(labels::putIfAbsent));
            }
        }
        Map<String, String> applied = batch.read(plan, labels, replaced);
        for (Candidate member : members) {
            ledger.joins(member, plan.runId(), applied);
        }
    }

    private boolean isStoredAsItIs(RunPlan plan, List<Candidate> members) {
        for (Candidate member : members) {
            if (member.isNews(refresh) || !plan.runId().equals(member.storedRun())) {
                return false;
            }
        }
        return group.ofRun(plan.runId()).stream().filter(FileEntry::owned).count() == members.size();
    }

    /** Adds the plans that would lose the rows of a file that is gone, or a file's sizes, each with that file. */
    private void holdStoredRuns(List<RunPlan> plans, Map<RunPlan, FileEntry> held) {
        Map<String, FileEntry> pinnedRuns = new HashMap<>();
        for (FileEntry entry : gone) {
            pinnedRuns.put(Objects.requireNonNull(entry.runId()), entry);
        }
        for (Candidate candidate : open.values()) {
            if (candidate.stored != null && candidate.lacksItsSizes() && !candidate.isNews(refresh)) {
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
                        .orElse(held.get(plan));
                if (missing != null) {
                    held.put(plan, missing);
                    runs.forEach(run -> pinnedRuns.putIfAbsent(run, missing));
                }
            }
        }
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
