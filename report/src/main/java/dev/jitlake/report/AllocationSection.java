package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.html.Bars;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The allocations that the top tier's code still makes, and those that escape analysis removed. */
final class AllocationSection {
    private static final String JOB = "allocations";
    private static final String BYTES = "top_tier_bytes";

    /** Removed allocations fill a short ranking up to this length. */
    private static final int REMOVED_UP_TO = 4;

    private AllocationSection() {}

    static Optional<Section> of(Facts facts) {
        if (!facts.has("allocations") && !facts.has("eliminations")) {
            return Optional.empty();
        }
        Result sites = facts.job(JOB, JobTable.RANKS);
        List<List<Line>> programs = Programs.heaviest(
                sites.lines().stream()
                        .filter(site -> site.is("verdict", "kept") || site.is("verdict", "partly removed"))
                        .filter(site -> site.has(BYTES))
                        .sorted(Programs.heaviestFirst(BYTES)),
                BYTES);
        return Optional.of(new Section(
                        JOB,
                        "Allocations",
                        "Allocations that stayed, and those removed",
                        "An allocation stayed if it was sampled in code of the top tier. C2's log tells which ones escape"
                                + " analysis removed.",
                        List.of(),
                        programs.stream().map(own -> figure(facts, own)).toList(),
                        List.of(JobTable.ranking(facts, JOB)),
                        Facts.notesOf(sites))
                .offering(programs.stream().findFirst().map(own -> offer(facts, own))));
    }

    private static KeyFinding offer(Facts facts, List<Line> sites) {
        Line site = sites.get(0);
        String type = site.has("type_name") ? Rankings.withoutPackage(site.text("type_name")) : "An object";
        String removed = Facts.sum(List.of(site), "n_removed") > 0 && site.has("n_compiled")
                ? " C2 removed it in " + count(site.integer("n_removed")) + " of "
                        + count(site.integer("n_compiled"), "compilation") + "."
                : "";
        Headline headline = new Headline(
                type + " is still allocated in " + SourceLine.of(site, "method"),
                Programs.titleOf(site),
                "Top-tier code allocated about " + Text.bytes(site.number(BYTES))
                        + " there. In all tiers, the site has " + Text.percent(site.number("alloc_share"))
                        + " of the sampled bytes." + removed,
                facts.explain(site.text("method")));
        return new KeyFinding(
                Kind.ALLOCATION, true, headline, facts.link(site, "method", Map.of()), figure(facts, sites));
    }

    private static Figure figure(Facts facts, List<Line> sites) {
        Bars bars = Rankings.bars(facts, sites, "method", "type_name", BYTES, Text::bytes);
        facts.job(JOB, JobTable.RANKS).lines().stream()
                .filter(site -> site.is("verdict", "removed")
                        && site.is("regime", sites.get(0).text("regime")))
                .filter(site -> Programs.titleOf(site).equals(Programs.titleOf(sites.get(0))))
                .limit(Math.max(0, REMOVED_UP_TO - sites.size()))
                .forEach(site -> Rankings.add(bars, facts, site, "method", "type_name", "removed", 0));
        return new Figure(
                "Allocated in top-tier code",
                Programs.titleOf(sites.get(0)),
                bars.html(),
                "Estimated from samples.",
                facts.command(JOB));
    }
}
