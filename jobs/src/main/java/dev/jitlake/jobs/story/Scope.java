package dev.jitlake.jobs.story;

import dev.jitlake.jobs.story.Bodies.Body;
import dev.jitlake.jobs.story.Call.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is in a method's code in its best tier: its own bytecode, wherever that was compiled, and all that was inlined there.
 *
 * <p>The lake has samples by site, not by stack, so the samples at an inlinee's site are those of all its callers. No more
 * of them can be this method's than passed each call on the way: if {@code get} has 3 samples at its call to {@code hash},
 * and {@code hash} has 90 at its call to {@code hashCode}, that call has up to 3 in the story of {@code get}.
 */
final class Scope {
    /** The most CPU samples and sampled bytes that can have come from the method to an inlinee. */
    record Reach(long samples, long bytes) {
        Reach plus(Reach other) {
            return new Reach(samples + other.samples, bytes + other.bytes);
        }
    }

    /** The last call in the program's own code on a way into the runtime's. */
    private record Entrance(Place place, Reach reach) {
        Entrance heavier(Entrance other) {
            return other.reach.bytes > reach.bytes
                            || (other.reach.bytes == reach.bytes && other.reach.samples > reach.samples)
                    ? other
                    : this;
        }
    }

    final long method;
    final List<Body> bodies;
    final List<Site> sites;
    final Set<Long> roots = new HashSet<>();
    final Set<Long> compileIds = new HashSet<>();
    private final RunFacts facts;
    private final Reach all;
    private final Map<Long, Reach> holders = new LinkedHashMap<>();
    private final Map<Long, Entrance> entrances = new HashMap<>();
    private final Set<Long> paths = new HashSet<>();

    Scope(RunFacts facts, long method) {
        this.facts = facts;
        this.method = method;
        bodies = facts.bodies.of(method);
        all = new Reach(facts.cpu.total(), facts.allocated.total());
        holders.put(method, all);
        List<Call> calls = new ArrayList<>();
        for (Body body : bodies) {
            roots.add(body.code().root());
            compileIds.add(body.code().id());
            walk(body.calls(), 0, all, null, calls);
        }
        sites = Site.of(calls);
    }

    private void walk(List<Call> calls, long path, Reach reach, @Nullable Place entered, List<Call> seen) {
        for (Call call : calls) {
            seen.add(call);
            // A recursive copy is among the bodies already.
            if (call.outcome() == Outcome.INLINED && call.callee() != null && call.callee() != method) {
                long further = (path + Objects.hashCode(call.place().offset())) * 1_000_003 + call.callee();
                Reach left = new Reach(
                        Math.min(reach.samples, facts.cpu.through(call.place())),
                        Math.min(reach.bytes, facts.allocated.through(call.place())));
                Place own = facts.names.known(call.place().method()).isEditable() ? call.place() : entered;
                if (paths.add(further)) {
                    holders.merge(call.callee(), left, Reach::plus);
                    if (own != null && !facts.names.known(call.callee()).isEditable()) {
                        entrances.merge(call.callee(), new Entrance(own, left), Entrance::heavier);
                    }
                }
                walk(call.inside(), further, left, own, seen);
            }
        }
    }

    /** The method, then its inlinees. */
    Set<Long> holders() {
        return holders.keySet();
    }

    /** How many of the method's compilations hold one of {@link #holders}. */
    long compilationsWith(long holder) {
        return holder == method
                ? compileIds.size()
                : sites.stream()
                        .flatMap(site -> site.copies().stream())
                        .filter(call -> call.outcome() == Outcome.INLINED && Objects.equals(call.callee(), holder))
                        .map(Call::code)
                        .distinct()
                        .count();
    }

    /** For an inlinee that the user cannot edit, the words for the line of theirs that leads to it; else none. */
    String entrance(long holder) {
        Entrance entrance = entrances.get(holder);
        return entrance == null || facts.names.line(entrance.place) == null
                ? ""
                : " (reached from " + facts.names.spell(entrance.place) + ")";
    }

    Reach reach(long holder) {
        return holders.getOrDefault(holder, all);
    }
}
