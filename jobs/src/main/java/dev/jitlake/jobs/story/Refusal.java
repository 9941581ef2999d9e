package dev.jitlake.jobs.story;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Call.Outcome;
import dev.jitlake.jobs.story.Story.Entry;
import dev.jitlake.jobs.story.Story.Finding;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A site that stayed a call in some copy.
 *
 * @param hot its row of {@code hot-refusals}
 * @param samples the CPU samples at and under it; null if that job does not count them
 * @param isBound whether the site is an inlinee's, whose other callers may share these samples
 * @param scope the code that holds the site; null if the story is the callee's
 */
record Refusal(
        RunFacts facts,
        Site site,
        Call call,
        @Nullable Line hot,
        @Nullable Long samples,
        boolean isBound,
        @Nullable Scope scope) {

    static final Comparator<Refusal> HOTTEST_FIRST = Comparator.comparingLong(Refusal::samplesOrNone)
            .thenComparingLong(refusal -> refusal.call.countOrNone())
            .reversed();

    /** The refusals that an option or a smaller callee can lift. */
    private static final Set<String> LIFTABLE = Set.of(
            "too large", "already compiled", "too deep", "budget", "too much stack", "unprofitable", "directive");

    /** A profile that saw fewer calls is of a cold site, however long each took. */
    private static final int HOT_CALLS = 100;

    /** What it takes to call a site hot that has no profile. */
    private static final int HOT_SAMPLES = 3;

    /** Of a site in a method's code, or with no scope, of a call to the method. */
    static Refusal of(RunFacts facts, Site site, @Nullable Scope scope) {
        Call call = site.typical(Outcome.REFUSED);
        Line hot = facts.hotRefusal(call).orElse(null);
        Long counted = hot == null ? null : Queries.integer(hot, "samples");
        long holder = site.place().method();
        if (counted == null) {
            return new Refusal(facts, site, call, hot, null, false, scope);
        }
        // The job adds up the like-named methods of hidden classes.
        long samples = Math.min(counted, facts.cpu.through(site.place()));
        if (scope == null || holder == scope.method) {
            return new Refusal(facts, site, call, hot, samples, false, scope);
        }
        return new Refusal(
                facts, site, call, hot, Math.min(samples, scope.reach(holder).samples()), true, scope);
    }

    private String entrance() {
        return scope == null ? "" : scope.entrance(site.place().method());
    }

    /** A dispatch takes a few instructions, whose samples are lost in a stub or land on the code around the call. */
    private long samplesAround() {
        return scope == null
                ? samplesOrNone()
                : samplesOrNone()
                        + scope.holders().stream().mapToLong(facts.cpu::self).sum();
    }

    long samplesOrNone() {
        return samples == null ? 0 : samples;
    }

    /** The job describes a site by its commonest reason, and its limits are of that one. */
    Optional<Line> limits() {
        return Optional.ofNullable(hot).filter(row -> call.reason() != null && row.is("reason", call.reason()));
    }

    private Optional<Line> profile() {
        return call.isIndirect() ? facts.receiversAt(call.place()) : Optional.empty();
    }

    /** As an entry of the caller's story. */
    Entry asCall(long subject) {
        return verdict(callee(start("refusal")).in(call.place(), subject).say(": "))
                .entry();
    }

    /** As an entry of the callee's. */
    Entry asCaller(String tier) {
        return verdict(start("refused").name(call.place().method()).say(tier + ": "))
                .entry();
    }

    private Sentence start(String kind) {
        Sentence sentence = new Sentence(facts.names, kind)
                .at(call.place())
                .shownBy(call.code().id())
                .tier(site.tier())
                .fact(
                        "callee",
                        call.callee() == null
                                ? null
                                : facts.names.method(call.callee()).name())
                .fact("reason", call.reason())
                .fact("call_count", call.count())
                .fact("samples", samples)
                .fact("n", site.number(Outcome.REFUSED));
        profile().ifPresent(row -> sentence.facts(row, "morphism", "receivers"));
        limits().ifPresent(row -> sentence.facts(row, "flag", "bytes_over"));
        return sentence;
    }

    private Sentence callee(Sentence sentence) {
        return call.callee() == null ? sentence.say("an unnamed target") : sentence.name(call.callee());
    }

    private Sentence verdict(Sentence sentence) {
        sentence.say(call.reason() == null ? "no reason given" : call.reason());
        limits().filter(row -> row.has("flag"))
                .ifPresent(row -> sentence.say(" (" + excess(row) + row.text("flag") + ")"));
        profile()
                .ifPresent(row -> sentence.say(", " + (row.has("morphism") ? row.text("morphism") : "receivers") + ": "
                        + row.text("receivers")));
        return heat(sentence);
    }

    private static String excess(Line row) {
        return row.has("bytes_over")
                ? (row.is("reason_class", "too large") ? "" : "up to ") + Text.count(row.integer("bytes_over"))
                        + " B over "
                : "";
    }

    private Sentence heat(Sentence sentence) {
        if (samplesOrNone() > 0) {
            sentence.say("; " + (isBound ? "up to " : "") + Text.count(samplesOrNone(), "sample"));
        } else if (call.count() != null) {
            sentence.say("; " + Text.count(call.count(), "profiled call"));
        }
        long inlined = site.number(Outcome.INLINED);
        return inlined == 0
                ? sentence
                : sentence.say(
                        "; inlined in " + inlined + " of " + site.copies().size() + " copies");
    }

    Optional<Fault> fault() {
        Optional<Line> megamorphic = profile().filter(row -> row.is("morphism", "megamorphic"));
        boolean isHot = (call.count() == null ? samplesOrNone() >= HOT_SAMPLES : call.count() >= HOT_CALLS)
                && Fault.mayMatter(megamorphic.isPresent() ? samplesAround() : samplesOrNone(), facts.cpu.total());
        if (!isHot || site.tier().isProfiling()) {
            return Optional.empty();
        }
        double cost = (samplesOrNone() * Fault.NS_PER_SAMPLE + call.countOrNone())
                * site.number(Outcome.REFUSED)
                / site.copies().size();
        if (megamorphic.isPresent()) {
            Line profile = megamorphic.get();
            double virtual = isGuarded(profile) ? 1 - profile.number("top_share") : 1;
            return Optional.of(new Fault("megamorphic", Site.keyOf(call), cost * virtual, () -> megamorphic(profile)));
        }
        // Inlining a direct call saves a small part of the time under it.
        return call.isIndirect() || (call.reasonClass() != null && LIFTABLE.contains(call.reasonClass()))
                ? Optional.of(new Fault("hot refusal", Site.keyOf(call), cost / 10, this::refused))
                : Optional.empty();
    }

    /** Whether the commonest type gets past the virtual call. */
    static boolean isGuarded(Line profile) {
        return profile.has("top_share")
                && (profile.is("dispatch", "guarded inline") || profile.is("dispatch", "guarded call"));
    }

    private Finding megamorphic(Line profile) {
        Sentence sentence = callee(start("megamorphic").say("Megamorphic call to "))
                .in(call.place(), null)
                .say(entrance() + ", on " + profile.text("receivers")
                        + (isGuarded(profile) ? "; the first has a direct path" : ""));
        return new Finding(heat(sentence).say(".").entry(), new Advice(facts).onMegamorphic(call, profile));
    }

    private Finding refused() {
        Sentence sentence = callee(start("hot refusal").say("Hot call to "))
                .in(call.place(), null)
                .say(entrance() + " not inlined: ");
        return new Finding(verdict(sentence).say(".").entry(), new Advice(facts).onRefusal(call, limits()));
    }
}
