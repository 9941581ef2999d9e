package dev.jitlake.ingest.benchmark.bdn;

import static java.util.Objects.requireNonNull;

import dev.jitlake.ingest.benchmark.bdn.ResultsRun.Member;
import dev.jitlake.ingest.trace.RunPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Divides exports into runs. An export joins the one fuller export that has all of its cases, with the same figures. A log
 * that is cut within a class is completed by that class's export.
 */
final class Pairing {
    private static final Comparator<Member> FULLEST_FIRST = Comparator.<Member>comparingInt(
                    member -> -member.export().measured().size())
            .thenComparing(member -> member.export().format)
            .thenComparing(member -> member.export().losses.size())
            .thenComparing(member -> member.trace().probe().identity());

    private final List<Member> members;
    private final SketchIndex index;

    /** The members of each run, by the position of the first. */
    private final Map<Integer, List<Member>> byFullest = new LinkedHashMap<>();

    private Pairing(List<Member> members) {
        this.members = members;
        index = new SketchIndex(
                members.stream().map(member -> Sketch.of(member.export())).toList());
    }

    static List<RunPlan> of(List<Member> unsorted) {
        Pairing pairing = new Pairing(unsorted.stream().sorted(FULLEST_FIRST).toList());
        for (int at = 0; at < unsorted.size(); at++) {
            pairing.place(at);
        }
        Map<Integer, List<Case>> cases = new HashMap<>();
        for (int at : List.copyOf(pairing.byFullest.keySet())) {
            cases.put(at, pairing.completed(at));
        }
        return pairing.byFullest.entrySet().stream()
                .<RunPlan>map(run -> new ResultsRun(run.getValue(), requireNonNull(cases.get(run.getKey()))))
                .toList();
    }

    private void place(int at) {
        Member member = members.get(at);
        List<Integer> runs = runsAmong(index.holdersOf(at), member.export());
        if (runs.size() > 1) {
            member.trace().remark("its figures fit " + runs.size() + " runs, so it is a run of its own");
        }
        byFullest
                .computeIfAbsent(runs.size() == 1 ? runs.get(0) : at, unused -> new ArrayList<>())
                .add(member);
    }

    private List<Integer> runsAmong(List<Integer> holders, Export export) {
        return holders.stream()
                .filter(holder -> byFullest.containsKey(holder)
                        && !contradict(export, members.get(holder).export()))
                .toList();
    }

    /** The cases of a run's first member, with all those of the classes that it has in part. */
    private List<Case> completed(int at) {
        Export export = members.get(at).export();
        List<Case> start = export.openStart();
        List<Case> end = export.openEnd();
        List<Case> cases = new ArrayList<>(absorbClass(at, start));
        cases.addAll(export.cases.subList(start.size(), export.cases.size() - end.size()));
        cases.addAll(absorbClass(at, end));
        return cases;
    }

    /** Adds to a log's run the one run that has the rest of a class, and gives that one's cases; else those known. */
    private List<Case> absorbClass(int at, List<Case> known) {
        Export log = members.get(at).export();
        List<Case> measured = Case.measured(known);
        List<Integer> runs = runsAmong(index.holdersOf(Sketch.of(measured), at), log);
        if (runs.size() != 1) {
            return known;
        }
        Export rest = members.get(runs.get(0)).export();
        List<Case> shared = new ArrayList<>();
        Sketch.pair(log.measured(), rest.measured(), (own, other) -> shared.add(own));
        if (rest.format == Format.LOG || shared.size() != measured.size()) {
            members.get(at)
                    .trace()
                    .remark("shares cases with "
                            + members.get(runs.get(0)).trace().source().name()
                            + ", but neither has all of the other's, so they are listed in both runs");
            return known;
        }
        requireNonNull(byFullest.get(at)).addAll(requireNonNull(byFullest.remove(runs.get(0))));
        return rest.cases;
    }

    /** What shows two exports to be of different runs though their times agree, as they can in tables of few digits. */
    private static boolean contradict(Export some, Export other) {
        if (some.version != null && other.version != null && !some.version.equals(other.version)) {
            return true;
        }
        AtomicBoolean differs = new AtomicBoolean();
        if (some.format == other.format) {
            Sketch.pair(some.measured(), other.measured(), (a, b) -> {
                if (!Figure.agree(a.allocatedBytes, b.allocatedBytes)) {
                    differs.set(true);
                }
            });
        }
        return differs.get();
    }
}
