package dev.jitlake.jobs.story;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Story.Finding;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One root's loop of deoptimization, from the view {@code deopt_loops}.
 *
 * @param sites all of its rows
 * @param cause those of the method and reason with the most traps
 */
record Loop(RunFacts facts, List<Line> sites, List<Line> cause) {
    static final String KIND = "deoptimization loop";

    /** About what it takes to leave compiled code and to interpret the rest of a call. */
    private static final double NS_PER_TRAP = 5_000;

    private static final int MOST_PLACES = 6;

    static List<Loop> of(RunFacts facts) {
        return Traps.grouped(facts.loops.stream(), "root_id", "compiler", "regime", "loop").stream()
                .map(sites -> new Loop(
                        facts,
                        sites,
                        Traps.grouped(sites.stream(), "method_id", "reason").get(0)))
                .toList();
    }

    private @Nullable Long root() {
        return Queries.integer(sites.get(0), "root_id");
    }

    private @Nullable Long holder() {
        return Queries.integer(cause.get(0), "method_id");
    }

    boolean hasRoot(long method) {
        return Objects.equals(root(), method);
    }

    /** Whether the method is its root or holds its cause. */
    boolean involves(long method) {
        return hasRoot(method) || Objects.equals(holder(), method);
    }

    /** The loop, if the method is involved, or was inlined between its root and its cause. */
    Optional<Fault> faultOf(Scope scope) {

        boolean isBetween = scope.roots.contains(root()) && scope.holders().contains(holder());
        if (!involves(scope.method) && !isBetween) {
            return Optional.empty();
        }
        Object identity = holder() == null ? sites : cause.get(0).select(List.of("method_id", "reason"));
        return Optional.of(new Fault(KIND, identity, cost(), this::finding));
    }

    /** The compiles that were lost, the time in lower tiers, and the traps themselves. */
    private double cost() {
        double cost = Queries.sum(sites, "traps") * NS_PER_TRAP;
        Long root = root();
        if (root != null) {
            List<Line> lost = RunFacts.of(facts.compilations, root).stream()
                    .filter(row -> row.is("fate", sites.get(0).is("loop", "invalidated") ? "invalidated" : "trap"))
                    .toList();
            cost += Queries.sum(lost, "jit_time_ns");
        }
        long slow = Stream.of(root, holder())
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(method -> facts.hotTier(facts.names.method(method)).stream())
                .mapToLong(row -> row.integer("interpreted") + row.integer("c1"))
                .sum();
        return cost + slow * Fault.NS_PER_SAMPLE;
    }

    private Finding finding() {
        Line first = cause.get(0);
        boolean isStorm = first.is("loop", "storm");
        long traps = Queries.sum(sites, "traps");
        Long root = root();
        Sentence sentence = new Sentence(facts.names, KIND)
                .facts(first, "reason")
                .fact("n", isStorm ? traps : first.get("discards"))
                .say("Deoptimization loop: "
                        + (isStorm
                                ? "the code of "
                                : first.is("loop", "invalidated")
                                        ? "broken dependencies threw away the code of "
                                        : "traps threw away the code of "));
        if (root == null) {
            sentence.say("an earlier compilation");
        } else {
            sentence.name(root).fact("root", facts.names.method(root).name());
        }
        sentence.say(
                        isStorm
                                ? " stayed and trapped " + Compilations.times(traps)
                                : " " + Compilations.times(first.integer("discards")))
                .when(sites);
        if (first.has("method_id")) {
            Place place = Place.of(cause.stream()
                    .max(comparingLong(row -> row.integer("traps")))
                    .orElseThrow());
            sentence.at(place)
                    .say((Queries.sum(cause, "traps") < traps ? "; most often " : "; ") + first.get("reason"))
                    .in(place, null)
                    .say(places());
        }
        return new Finding(sentence.say(".").entry(), new Advice(facts).onLoop(first));
    }

    /** As in {@code , lines 56, 57}, in the order in which they trapped. */
    private String places() {
        List<Long> lines = cause.stream()
                .map(row -> facts.names.line(Place.of(row)))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (lines.size() < 2) {
            return "";
        }
        return ", lines "
                + lines.stream().limit(MOST_PLACES).map(String::valueOf).collect(joining(", "))
                + (lines.size() > MOST_PLACES ? " and " + Text.count(lines.size() - MOST_PLACES) + " more" : "");
    }
}
