package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.percent;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Finding;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.Report.Statement;
import dev.jitlake.report.html.Bars;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Where the profiled programs spent their time and memory, and the refused calls on that path. */
final class HotSection {
    private static final String REFUSALS = "hot-refusals";
    private static final String METHODS = "hot-methods";
    private static final Map<String, String> BY_BYTES = Map.of("measure", "alloc");
    private static final int SITES_TOLD = 3;

    private HotSection() {}

    static Optional<Section> of(Facts facts) {
        List<Finding> findings = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        List<KeyFinding> offers = new ArrayList<>();
        for (Group group : facts.groups()) {
            // A bulk run's profile shows its driver, and tiers 2 and 3 of C1 only gather a profile.
            boolean isTemporary = "c1".equals(group.compiler()) && !Objects.equals(group.tier(), 1);
            List<Line> sites = "forced".equals(group.regime()) || isTemporary
                    ? List.of()
                    : group.in(facts.job(REFUSALS, JobTable.RANKS));
            for (List<Line> profile : Programs.heaviest(sites.stream(), "n_cpu")) {
                findings.add(finding(group, profile));
                offer(facts, group, profile).ifPresent(offers::add);
            }
        }
        for (List<Line> byCpu : Programs.heaviest(natural(facts, Map.of()).stream(), "n_cpu")) {
            List<Line> byBytes = natural(facts, BY_BYTES).stream()
                    .filter(row -> Programs.titleOf(row).equals(Programs.titleOf(byCpu.get(0))))
                    .toList();
            figure(facts, byCpu, "cpu_share", "CPU", row -> count(row.integer("cpu_samples")))
                    .ifPresent(figures::add);
            figure(facts, byBytes, "alloc_share", "Allocation", row -> Text.bytes(row.number("alloc_bytes")))
                    .ifPresent(figures::add);
        }
        return findings.isEmpty() && figures.isEmpty()
                ? Optional.empty()
                : Optional.of(new Section(
                                "hot",
                                "Hot code",
                                "Hot refusals and hot methods",
                                "The calls that stayed calls in each method's last compilation, ranked by the CPU samples taken"
                                        + " at and inside them and then by their profiled count. Each share is of one program in"
                                        + " one configuration, and the " + Programs.SHOWN
                                        + " most sampled are shown. With --directives FILE, the job"
                                        + " hot-refusals writes a HotSpot file that forces them.",
                                findings,
                                figures,
                                List.of(JobTable.ranking(facts, REFUSALS)),
                                Facts.notesOf(facts.job(REFUSALS, JobTable.RANKS), facts.job(METHODS)))
                        .offering(offers.stream().min(KeyFinding.RANK)));
    }

    /** A call without a direct target was not the inliner's to take; the receivers tell of those. */
    private static Optional<KeyFinding> offer(Facts facts, Group group, List<Line> profile) {
        List<Line> sites = profile.stream()
                .filter(site -> !site.is("reason_class", "not direct") && site.has("caller"))
                .filter(site -> site.integer("n_cpu") < Findings.MIN_SAMPLE || Facts.sum(List.of(site), "samples") > 0)
                .limit(Figure.BARS)
                .toList();
        if (sites.isEmpty()) {
            return Optional.empty();
        }
        Line top = sites.get(0);
        String heat = Facts.sum(sites, "samples") > 0 ? "samples" : "call_count";
        Bars bars = new Bars();
        sites.stream()
                .filter(site -> site.has(heat))
                .forEach(site -> bars.addLinked(
                        Html.brief(site.get("callee")),
                        facts.link(site, "callee", Map.of()),
                        count(site.integer(heat)),
                        "",
                        site.number(heat)));
        Finding finding = finding(group, profile);
        Headline headline = new Headline(
                SourceLine.of(top, "caller") + " does not inline " + Html.brief(top.get("callee")),
                group.title() + Programs.parts(top, "program") + ", " + finding.scope(),
                "Refused as " + verdict(top),
                facts.explain(top.text("caller")));
        Figure picture = new Figure(
                "Refused calls by "
                        + (heat.equals("samples") ? "the samples at and inside them" : "their profiled count"),
                "",
                bars.html(),
                "",
                facts.command(REFUSALS));
        return Optional.of(new KeyFinding(
                        Kind.HOT_REFUSAL, group.isTopTier(), headline, facts.link(top, "caller", Map.of()), picture))
                .filter(offer -> !bars.isEmpty());
    }

    private static List<Line> natural(Facts facts, Map<String, String> parameters) {
        return facts.job(METHODS, parameters).lines().stream()
                .filter(row -> row.is("regime", "natural") && row.has("runtime"))
                .toList();
    }

    private static Finding finding(Group group, List<Line> sites) {
        long samples = sites.get(0).integer("n_cpu");
        return new Finding(
                "Hot refusals, " + group.title() + Programs.parts(sites.get(0), "program", "sampler"),
                samples > 0 ? "by " + count(samples, "CPU sample") : "by profiled calls",
                sites.stream()
                        .limit(SITES_TOLD)
                        .map(site -> new Statement("No. " + site.text("place"), Text.visible(sentence(site))))
                        .toList());
    }

    private static String sentence(Line site) {
        List<String> heat = new ArrayList<>();
        if (site.has("samples")) {
            heat.add(count(site.integer("samples"), "sample"));
        }
        if (site.has("call_count")) {
            heat.add(count(site.integer("call_count"), "profiled call"));
        }
        return SourceLine.of(site, "caller") + " calls " + Html.brief(site.get("callee")) + " ("
                + String.join(", ", heat) + "): " + verdict(site);
    }

    private static String verdict(Line site) {
        String over = site.has("bytes_over")
                ? (site.has("callee_code_bytes") ? ", at most " : ", ") + count(site.integer("bytes_over"), "byte")
                        + " over the limit of " + site.text("limit_bytes")
                : "";
        return "“" + Objects.toString(site.get("reason"), "no reason given") + "”" + over
                + Refusal.ending(Objects.toString(site.get("flag"), ""));
    }

    private static Optional<Figure> figure(
            Facts facts, List<Line> methods, String share, String title, Function<Line, String> amount) {
        List<Line> top = methods.stream()
                .filter(row -> row.has(share) && row.number(share) > 0)
                .limit(Figure.BARS)
                .toList();
        boolean isCpu = share.equals("cpu_share");
        if (top.isEmpty() || (isCpu && top.get(0).integer("n_cpu") < Findings.MIN_SAMPLE)) {
            return Optional.empty();
        }
        Bars bars = new Bars();
        top.forEach(row -> bars.addLinked(
                Html.brief(row.get("method")),
                facts.link(row, "method", Map.of()),
                percent(row.number(share)),
                amount.apply(row),
                row.number(share)));
        return Optional.of(new Figure(
                title + " by method",
                Programs.titleOf(top.get(0))
                        + (isCpu ? ", n = " + count(top.get(0).integer("n_cpu"), "sample") : ", sampled bytes"),
                bars.html(),
                "A method's own share, without its callees.",
                facts.command(METHODS, isCpu ? Map.of() : BY_BYTES)));
    }
}
