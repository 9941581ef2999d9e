package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a run's traces cannot tell, so that nobody takes a missing section for a clean bill. */
final class BlindSpots {
    private BlindSpots() {}

    static List<String> of(RunFacts facts) {
        List<Line> compiled =
                facts.compilations.values().stream().flatMap(List::stream).toList();
        List<String> spots = new ArrayList<>();
        if (facts.run.isTrue("is_censored")) {
            spots.add("JFR's stock settings keep only slow compilations, and no inlining; use jitlake capture.");
        } else if (compiled.stream().allMatch(row -> row.is("inline_coverage", "none"))) {
            spots.add("This trace has no inline decisions.");
        } else if (compiled.stream().noneMatch(row -> row.is("inline_coverage", "all"))) {
            spots.add("This trace lacks some or all of the refusals.");
        }
        switch (Objects.toString(facts.run.get("runtime"), "")) {
            case "hotspot" -> hotSpot(facts, spots);
            case "coreclr" ->
                spots.add(".NET's trace has no source lines, allocation sites or deoptimizations"
                        + (facts.receivers.isEmpty() ? ", and this one no receivers." : "."));
            default -> spots.add("This log has no source lines, receivers, allocations or deoptimizations.");
        }
        if (facts.isBulk) {
            spots.add("Forced compilations have no profile, so nothing here is known to be hot.");
        } else if (facts.cpu.total() == 0) {
            spots.add("The run has no CPU samples, so it does not tell where the time went.");
        }
        return List.copyOf(spots);
    }

    private static void hotSpot(RunFacts facts, List<String> spots) {
        List<String> sources =
                List.of(Objects.toString(facts.run.get("instrumentation"), "").split("\\+"));
        if (!sources.contains("log")) {
            spots.add(
                    sources.contains("jfr")
                            ? "JFR alone has no virtual calls, receivers or removed allocations; record the log too."
                            : "HotSpot's text has no receivers, allocations or trap sites; use jitlake capture.");
        } else if (facts.allocated.total() == 0 && !facts.isBulk) {
            spots.add("Without JFR's allocation samples, only the removed allocations show.");
        }
        spots.addAll(facts.missingLines);
    }
}
