package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Divides traces and texts into runs. A text does not name its process, so files go together if their names suggest it,
 * no other file of the same kind has as good a claim, and they list the same compilations.
 */
public final class Pairing {
    private static final Comparator<Trace> RICHEST_FIRST =
            Comparator.comparingInt(trace -> TextProbes.listingsOf(trace).stream()
                    .mapToInt(Listing::ordinal)
                    .min()
                    .orElse(-1));

    private final Function<Trace, RunPlan> traceReader;
    private final Set<Trace> open;
    private final List<RunPlan> plans = new ArrayList<>();

    private Pairing(List<Trace> related, Function<Trace, RunPlan> traceReader) {
        this.traceReader = traceReader;
        this.open = new LinkedHashSet<>(related);
    }

    /** The runs, where {@code traceReader} gives that of an EventPipe trace by itself. */
    public static List<RunPlan> of(List<Trace> related, Function<Trace, RunPlan> traceReader) throws IOException {
        Map<String, List<Trace>> byAffinity = new LinkedHashMap<>();
        for (Trace trace : related) {
            if (!TextProbes.listingsOf(trace).contains(Listing.DATASET)) {
                trace.affinities()
                        .forEach(affinity -> byAffinity
                                .computeIfAbsent(affinity, unused -> new ArrayList<>())
                                .add(trace));
            }
        }
        Pairing pairing = new Pairing(related, traceReader);
        for (List<Trace> neighbours : byAffinity.values()) {
            pairing.pairByName(
                    neighbours.stream().filter(pairing.open::contains).toList());
        }
        List.copyOf(pairing.open).forEach(alone -> pairing.plan(List.of(alone)));
        return pairing.plans;
    }

    /** Dots are common in the names of assemblies, so where the first part of a name is not enough, the rest decides. */
    private void pairByName(List<Trace> neighbours) throws IOException {
        if (!haveRivals(neighbours)) {
            pairByContent(neighbours);
            return;
        }
        for (List<Trace> sameStem : divide(neighbours, trace -> FileStems.stem(trace.source()))) {
            if (!haveRivals(sameStem)) {
                pairByContent(sameStem);
                continue;
            }
            // The same processes have appended to each file, in the same order.
            Collection<List<Trace>> byFile =
                    divide(sameStem, trace -> Probe.Slice.wholeOf(trace.source().name()));
            if (byFile.stream().map(List::size).distinct().count() == 1 && byFile.size() < sameStem.size()) {
                for (List<Trace> sameProcess :
                        divide(sameStem, trace -> trace.source().fileName())) {
                    pairByContent(haveRivals(sameProcess) ? List.of() : sameProcess);
                }
            } else if (sameStem.stream().map(TextProbes::listingsOf).distinct().count() > 1) {
                sameStem.forEach(trace -> trace.remark("stands alone: several files of this name may be of one process,"
                        + " which then counts more than once; give each process a file name or a folder of its own"));
            }
        }
    }

    private static Collection<List<Trace>> divide(List<Trace> traces, Function<Trace, String> key) {
        return traces.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** A process writes one trace, and each listing once. */
    private static boolean haveRivals(List<Trace> traces) {
        Set<Listing> seen = EnumSet.noneOf(Listing.class);
        return traces.stream().filter(trace -> !isText(trace)).count() > 1
                || !traces.stream()
                        .flatMap(trace -> TextProbes.listingsOf(trace).stream())
                        .allMatch(seen::add);
    }

    private void pairByContent(List<Trace> candidates) throws IOException {
        if (candidates.size() < 2) {
            return;
        }
        List<Trace> rest = candidates.stream().sorted(RICHEST_FIRST).toList();
        Trace richest = rest.get(0);
        List<Compile> known = compilesOf(richest);
        List<Trace> members = new ArrayList<>(List.of(richest));
        List<Trace> strangers = new ArrayList<>();
        for (Trace other : rest.subList(1, rest.size())) {
            (new Matching(known, compilesOf(other)).isOfOneProcess() ? members : strangers).add(other);
        }
        strangers.forEach(stranger ->
                stranger.remark("not paired with " + richest.source().name() + ", which lists other compilations"));
        if (members.size() > 1) {
            plan(members);
        }
        pairByContent(strangers);
    }

    private List<Compile> compilesOf(Trace trace) throws IOException {
        if (isText(trace)) {
            return new Merge(List.of(trace)).alone().compiles;
        }
        TracedCompiles traced = new TracedCompiles(row -> {});
        traceReader.apply(new Trace(trace.source(), trace.probe())).read(traced, Map.of());
        return traced.compiles();
    }

    private void plan(List<Trace> members) {
        members.forEach(open::remove);
        Trace richest = members.get(0);
        if (isText(richest)) {
            plans.add(new TextRun(members));
        } else {
            RunPlan trace = traceReader.apply(richest);
            plans.add(members.size() == 1 ? trace : new TracedRun(trace, members.subList(1, members.size())));
        }
    }

    private static boolean isText(Trace trace) {
        return !TextProbes.listingsOf(trace).isEmpty();
    }
}
