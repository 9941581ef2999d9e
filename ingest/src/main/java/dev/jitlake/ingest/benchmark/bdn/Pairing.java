package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.benchmark.bdn.ResultsRun.Member;
import dev.jitlake.ingest.trace.RunPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Divides exports into runs. An export joins the one fuller export that has all of its cases, with the same figures. */
final class Pairing {
    private static final Comparator<Member> FULLEST_FIRST = Comparator.<Member>comparingInt(
                    member -> -member.export().measured().size())
            .thenComparing(member -> member.export().format)
            .thenComparing(member -> member.export().losses.size())
            .thenComparing(member -> member.trace().probe().identity());

    private Pairing() {}

    static List<RunPlan> of(List<Member> unsorted) {
        List<Member> members = unsorted.stream().sorted(FULLEST_FIRST).toList();
        SketchIndex index = new SketchIndex(members.stream()
                .map(member -> Sketch.of(member.export().measured()))
                .toList());
        Map<Integer, List<Member>> byFullest = new LinkedHashMap<>();
        for (int at = 0; at < members.size(); at++) {
            Member member = members.get(at);
            List<Integer> runs = index.holdersOf(at).stream()
                    .filter(holder -> byFullest.containsKey(holder)
                            && !contradict(member.export(), members.get(holder).export()))
                    .toList();
            if (runs.size() > 1) {
                member.trace().remark("its figures fit " + runs.size() + " runs, so it is a run of its own");
            }
            byFullest
                    .computeIfAbsent(runs.size() == 1 ? runs.get(0) : at, unused -> new ArrayList<>())
                    .add(member);
        }
        return byFullest.values().stream().<RunPlan>map(ResultsRun::new).toList();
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
