package dev.jitlake.jobs.story;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.story.Call.Outcome;
import dev.jitlake.jobs.story.Story.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Who inlined a method and who refused, the best tier first. */
final class Callers {
    private final RunFacts facts;
    private final List<Site> sites;
    private final List<Refusal> refusals;

    Callers(RunFacts facts, long method) {
        this.facts = facts;
        sites = Site.of(facts.bodies.callsTo(method));
        refusals = sites.stream()
                .filter(site -> site.has(Outcome.REFUSED))
                .map(site -> Refusal.of(facts, site, null))
                .sorted(comparing((Refusal refusal) -> refusal.site().tier(), Tier.BEST_FIRST)
                        .thenComparing(Refusal.HOTTEST_FIRST))
                .toList();
    }

    List<Topic> topics() {
        return List.of(
                accepted("Inlined", Outcome.INLINED),
                accepted("Replaced by an intrinsic", Outcome.INTRINSIC),
                Topic.of(
                        "refused",
                        title("Refused", refusals.stream().map(Refusal::site)),
                        refusals,
                        Refusal::asCaller));
    }

    private Topic accepted(String verb, Outcome outcome) {
        Comparator<Site> coolestFirst = Comparator.<Site>comparingLong(site -> facts.cpu.through(site.place()))
                .thenComparingLong(site -> site.typical(outcome).countOrNone());
        List<Site> accepted = sites.stream()
                .filter(site -> site.has(outcome))
                .sorted(comparing(Site::tier, Tier.BEST_FIRST).thenComparing(coolestFirst.reversed()))
                .toList();
        return Topic.of(kind(outcome), title(verb, accepted.stream()), accepted, site -> entry(site, outcome));
    }

    private static String kind(Outcome outcome) {
        return outcome == Outcome.INLINED ? "inlined" : "intrinsic";
    }

    /** As in {@code Inlined by C2 at 3 sites, by C1 tier 3 at 1 site}. */
    private static String title(String verb, Stream<Site> some) {
        return some
                .collect(groupingBy(Site::tier, () -> new TreeMap<>(Tier.BEST_FIRST), counting()))
                .entrySet()
                .stream()
                .map(tier -> " by " + tier.getKey() + " at " + Text.count(tier.getValue(), "site"))
                .collect(joining(",", verb, ""));
    }

    private Entry entry(Site site, Outcome outcome) {
        Call call = site.typical(outcome);
        long caller = call.place().method();
        Sentence sentence = new Sentence(facts.names, kind(outcome))
                .at(call.place())
                .shownBy(call.code().id())
                .tier(site.tier())
                .fact("reason", call.reason())
                .fact("call_count", call.count())
                .fact("n", site.number(outcome))
                .name(caller)
                .say(", " + site.tier() + (call.isGuarded() ? ", behind a type test" : ""));
        List<Long> roots = site.copies().stream()
                .filter(copy -> copy.outcome() == outcome)
                .map(copy -> copy.code().root())
                .distinct()
                .toList();
        if (roots.size() > 1) {
            sentence.say(", in the code of " + Text.count(roots.size(), "method"));
        } else if (roots.get(0) != caller) {
            sentence.say(", in the code of ").name(roots.get(0));
        }
        return sentence.say(call.count() == null ? "" : "; " + Text.count(call.count(), "profiled call"))
                .entry();
    }

    Stream<Fault> faults() {
        return refusals.stream().map(Refusal::fault).flatMap(Optional::stream);
    }
}
