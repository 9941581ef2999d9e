package dev.jitlake.jobs.story;

import static java.util.Comparator.comparing;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Call.Outcome;
import dev.jitlake.jobs.story.Story.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The calls in a method's code: those that stayed calls, and the receivers of those that a type test let be inlined. */
final class Calls {
    private final RunFacts facts;
    private final Scope scope;
    private final List<Refusal> refusals;

    Calls(RunFacts facts, Scope scope) {
        this.facts = facts;
        this.scope = scope;
        refusals = scope.sites.stream()
                .filter(site -> site.has(Outcome.REFUSED))
                .map(site -> Refusal.of(facts, site, scope))
                .sorted(Refusal.HOTTEST_FIRST)
                .toList();
    }

    Topic topic() {
        List<Supplier<Entry>> entries = new ArrayList<>();
        refusals.forEach(refusal -> entries.add(() -> refusal.asCall(scope.method)));
        profiles().forEach(profile -> entries.add(() -> entry(profile)));
        long inlined =
                scope.sites.stream().filter(site -> !site.has(Outcome.REFUSED)).count();
        String tier = scope.bodies.isEmpty()
                ? ""
                : " in " + scope.bodies.get(0).code().tier() + " code";
        return Topic.of(
                "calls",
                "Its calls" + tier
                        + (scope.sites.isEmpty()
                                ? ""
                                : ": " + Text.count(refusals.size()) + " refused, " + Text.count(inlined) + " inlined"),
                entries,
                Supplier::get);
    }

    /** The profiles of guarded inlines, and .NET's, which no decision can be matched to. */
    private List<Line> profiles() {
        Set<Place> guarded = new HashSet<>();
        scope.sites.stream()
                .filter(site -> site.has(Outcome.INLINED)
                        && site.typical(Outcome.INLINED).isGuarded())
                .forEach(site -> guarded.add(site.place()));
        return scope.holders().stream()
                .flatMap(holder -> RunFacts.of(facts.receivers, holder).stream())
                .filter(profile -> !profile.has("compile_id")
                        || (Refusal.isGuarded(profile) && guarded.contains(Place.of(profile))))
                .sorted(comparing(profile -> profile.is("morphism", "monomorphic")))
                .toList();
    }

    private Entry entry(Line profile) {
        Place place = Place.of(profile);
        return new Sentence(facts.names, "receivers")
                .at(place)
                .shownBy(Queries.integer(profile, "compile_id"))
                .facts(profile, "morphism", "receivers")
                .say((profile.has("morphism") ? profile.text("morphism") : "virtual")
                        + (profile.isTrue("may_be_cast") ? " call or cast" : " call"))
                .in(place, scope.method)
                .say((profile.has("compile_id") ? ", inlined behind a type test: " : ": ") + profile.text("receivers"))
                .entry();
    }

    Stream<Fault> faults() {
        return refusals.stream().map(Refusal::fault).flatMap(Optional::stream);
    }
}
