package dev.jitlake.jobs.story;

import static java.util.Comparator.comparing;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.story.Call.Outcome;
import dev.jitlake.jobs.story.Story.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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
                        title("Refused", refusals.stream().map(Refusal::site).toList()),
                        refusals,
                        refusal -> refusal.asCaller(
                                otherTier(refusal.site(), refusals.get(0).site()))));
    }

    private Topic accepted(String verb, Outcome outcome) {
        Comparator<Site> coolestFirst = Comparator.<Site>comparingLong(site -> facts.cpu.through(site.place()))
                .thenComparingLong(site -> site.typical(outcome).countOrNone());
        List<Site> accepted = sites.stream()
                .filter(site -> site.has(outcome))
                .sorted(comparing(Site::tier, Tier.BEST_FIRST).thenComparing(coolestFirst.reversed()))
                .toList();
        return Topic.of(
                kind(outcome),
                title(verb, accepted),
                accepted,
                site -> entry(site, outcome, otherTier(site, accepted.get(0))));
    }

    private static String kind(Outcome outcome) {
        return outcome == Outcome.INLINED ? "inlined" : "intrinsic";
    }

    /** As in {@code Inlined by C2 at 3 sites, and at 1 in other tiers}. */
    private static String title(String verb, List<Site> bestFirst) {
        if (bestFirst.isEmpty()) {
            return verb;
        }
        Tier best = bestFirst.get(0).tier();
        long others =
                bestFirst.stream().filter(site -> !site.tier().equals(best)).count();
        return verb + " by " + best + " at " + Text.count(bestFirst.size() - others, "site")
                + (others == 0 ? "" : ", and at " + Text.count(others) + " in other tiers");
    }

    /** The title names the first site's tier, so only another needs saying. */
    private static String otherTier(Site site, Site first) {
        return site.tier().equals(first.tier()) ? "" : ", by " + site.tier();
    }

    private Entry entry(Site site, Outcome outcome, String tier) {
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
                .say(tier + (call.isGuarded() ? ", behind a type test" : ""));
        sentence.inCodeOf(
                caller,
                site.copies().stream()
                        .filter(copy -> copy.outcome() == outcome)
                        .map(copy -> copy.code().root()));
        return sentence.say(call.count() == null ? "" : "; " + Text.count(call.count(), "profiled call"))
                .entry();
    }

    Stream<Fault> faults() {
        return refusals.stream().map(Refusal::fault).flatMap(Optional::stream);
    }
}
