package dev.jitlake.jobs.story;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;

import dev.jitlake.jobs.story.Story.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses what is wrong with a method: in its own code, in how it is called, and in the callees that work mostly for it.
 * So a slow method's story names a fault also where a refused call lies between the two.
 */
final class Findings {
    /** Every kind of fault gets a place, and further ones of a kind only up to this many findings. */
    private static final int ENOUGH = 3;

    /** The faults whose evidence shows that their code ran. */
    private static final Set<String> SEEN_RUNNING = Set.of(Loop.KIND, Allocations.KIND);

    /** An absorbed callee's calls are among its caller's already, and its other copies may never have run. */
    private record Callee(long method, boolean isAbsorbed) {}

    private final RunFacts facts;
    private final List<Loop> loops;
    private final Map<Long, List<Callee>> callees = new HashMap<>();
    private final Map<Long, List<Fault>> faults = new HashMap<>();

    Findings(RunFacts facts) {
        this.facts = facts;
        loops = Loop.of(facts);
        for (Names.Known known : facts.names.all()) {
            long method = known.method().id();
            mainCaller(method)
                    .ifPresent(caller -> callees.computeIfAbsent(caller, none -> new ArrayList<>())
                            .add(new Callee(method, isAbsorbed(method, caller))));
        }
    }

    /** By its samples; without any, the only caller that the JIT saw. */
    private Optional<Long> mainCaller(long method) {
        for (Weights weights : List.of(facts.cpu, facts.allocated)) {
            if (weights.hasCallers(method)) {
                return weights.mainCaller(method);
            }
        }
        List<Long> callers = facts.bodies.callsTo(method).stream()
                .map(call -> call.place().method())
                .distinct()
                .limit(2)
                .toList();
        return callers.size() == 1 ? Optional.of(callers.get(0)) : Optional.empty();
    }

    /** Whether a caller inlines a method at every call, in the best tier that has the method. */
    private boolean isAbsorbed(long method, long caller) {
        List<Bodies.Body> bodies = facts.bodies.of(method);
        List<Call> calls = facts.bodies.callsTo(method).stream()
                .filter(call -> call.place().method() == caller
                        && !bodies.isEmpty()
                        && call.code().tier().equals(bodies.get(0).code().tier()))
                .toList();
        return !calls.isEmpty() && calls.stream().allMatch(call -> call.outcome() == Call.Outcome.INLINED);
    }

    List<Finding> of(Scope scope, Callers callers) {
        List<Fault> found = new ArrayList<>(faults.computeIfAbsent(scope.method, none -> faultsIn(scope)));
        callers.faults().forEach(found::add);
        List<Callee> below = new ArrayList<>(callees.getOrDefault(scope.method, List.of()));
        for (int next = 0; next < below.size(); next++) {
            long callee = below.get(next).method;
            boolean isAbsorbed = below.get(next).isAbsorbed;
            // A method has one main caller, so only a cycle through the subject can come round again.
            if (callee != scope.method) {
                faults.computeIfAbsent(callee, none -> faultsIn(new Scope(facts, callee))).stream()
                        .filter(fault -> !isAbsorbed || SEEN_RUNNING.contains(fault.kind()))
                        .forEach(found::add);
                below.addAll(callees.getOrDefault(callee, List.of()));
            }
        }
        return chosen(found.stream()).stream()
                .map(fault -> fault.finding().get())
                .toList();
    }

    private List<Fault> faultsIn(Scope scope) {
        Stream<Fault> looping = loops.stream()
                .sorted(comparing(loop -> !loop.hasRoot(scope.method)))
                .flatMap(loop -> loop.faultOf(scope).stream());
        return chosen(Stream.of(
                        looping,
                        new Calls(facts, scope).faults(),
                        new Allocations(facts, scope).faults(),
                        // A loop accounts for the time in lower tiers.
                        new Compilations(facts, scope.method)
                                .fault().stream()
                                        .filter(fault -> loops.stream().noneMatch(loop -> loop.involves(scope.method))))
                .flatMap(some -> some));
    }

    /** The costliest first. Of equal faults the first counts, which is the one in the method's own code. */
    private static List<Fault> chosen(Stream<Fault> found) {
        Map<Object, Fault> distinct = new LinkedHashMap<>();
        found.forEach(fault -> distinct.putIfAbsent(fault.identity(), fault));
        List<Fault> ranked = distinct.values().stream()
                .sorted(comparingDouble(Fault::cost).reversed())
                .toList();
        long spare = ENOUGH - ranked.stream().map(Fault::kind).distinct().count();
        Set<String> kinds = new HashSet<>();
        List<Fault> chosen = new ArrayList<>();
        for (Fault fault : ranked) {
            if (kinds.add(fault.kind()) || spare-- > 0) {
                chosen.add(fault);
            }
        }
        return chosen;
    }
}
