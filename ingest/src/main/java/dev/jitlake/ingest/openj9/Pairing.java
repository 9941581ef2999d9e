package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the console of a log. Neither names its process, and OpenJ9 adds a date to the name of the log, so the two go
 * together if they lie in one folder, their counts or names agree, and no other file has as good a claim.
 */
final class Pairing {
    private static final Pattern SUFFIXES =
            Pattern.compile("(\\.(gz|zst|txt|v?log|console|stats|(std)?(out|err)|[0-9]{8}\\.[0-9]{6}\\.[0-9]+)){1,8}$");

    /** The statistics are printed while the compile threads still work, and a JVM has at most so many. */
    private static final int IN_FLIGHT = 15;

    private final Set<Trace> open;
    private final List<RunPlan> plans = new ArrayList<>();

    private Pairing(List<Trace> related) {
        this.open = new LinkedHashSet<>(related);
    }

    static List<RunPlan> of(List<Trace> related) {
        Map<String, List<Trace>> byFolder = new LinkedHashMap<>();
        for (Trace trace : related) {
            if (Outline.of(trace).isLog() != Outline.of(trace).hasStatistics()) {
                trace.affinities()
                        .forEach(folder -> byFolder.computeIfAbsent(folder, unused -> new ArrayList<>())
                                .add(trace));
            }
        }
        Pairing pairing = new Pairing(related);
        byFolder.values().forEach(pairing::pairAmong);
        pairing.open.forEach(alone -> pairing.plans.add(new ProcessRun(alone, null)));
        return pairing.plans;
    }

    private void pairAmong(List<Trace> neighbours) {
        pairBy(neighbours, trace -> Outline.of(trace).counts(), (log, console) -> log.total() > 0);
        pairBy(
                neighbours,
                Pairing::stem,
                (log, console) -> console.total() == 0 || log.excessOver(console) <= IN_FLIGHT);
        pairBy(
                neighbours,
                trace -> "",
                (log, console) -> log.excessOver(console) + console.excessOver(log) < log.total() / 100.0);
        List<Trace> left = neighbours.stream().filter(open::contains).toList();
        if (left.stream().anyMatch(trace -> Outline.of(trace).isLog())) {
            left.stream()
                    .filter(trace -> !Outline.of(trace).isLog())
                    .forEach(console -> console.remark("a run of its own, as no log beside it is surely of the same"
                            + " process; to join one, give both the same name up to the extension"));
        }
    }

    private void pairBy(List<Trace> neighbours, Function<Trace, Object> key, BiPredicate<Outline, Outline> fits) {
        Map<Object, List<Trace>> alike = neighbours.stream()
                .filter(open::contains)
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
        for (List<Trace> two : alike.values()) {
            int first = Outline.of(two.get(0)).isLog() ? 0 : 1;
            if (two.size() == 2 && isPair(Outline.of(two.get(first)), Outline.of(two.get(1 - first)), fits)) {
                two.forEach(open::remove);
                plans.add(new ProcessRun(two.get(first), two.get(1 - first)));
            }
        }
    }

    /** A server with one client has the same counts as that. */
    private static boolean isPair(Outline log, Outline console, BiPredicate<Outline, Outline> fits) {
        return log.isLog()
                && !console.isLog()
                && (log.role() == null || console.role() == null || log.role() == console.role())
                && fits.test(log, console);
    }

    private static String stem(Trace trace) {
        String name = trace.source().name();
        String whole = Probe.Slice.wholeOf(name);
        return SUFFIXES.matcher(whole.substring(Source.folderOf(whole).length()))
                        .replaceFirst("")
                + name.substring(whole.length());
    }
}
