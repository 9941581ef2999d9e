package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.decimals;
import static dev.jitlake.jobs.output.Text.percent;
import static dev.jitlake.report.Facts.sum;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Says in sentences what the jobs found for one group. */
final class Findings {
    /** Below this, a rate or a correlation is left to the tables, where its n stands beside it. */
    static final int MIN_SAMPLE = 30;

    static final String INLINING = "Inlining";
    static final String REFUSALS = "Refusals";
    static final String JIT_TIME = "JIT time";
    static final String CODE_SIZE = "Code size";

    private final Facts facts;
    private final Group group;
    private final List<Report.Statement> statements = new ArrayList<>();

    private Findings(Facts facts, Group group) {
        this.facts = facts;
        this.group = group;
    }

    static Report.Finding of(Facts facts, Group group) {
        Findings findings = new Findings(facts, group);
        List<Line> overview = group.in(facts.job("overview"));
        findings.rate(overview);
        findings.refusals();
        findings.time();
        findings.fit("code_bytes", "code size");
        findings.fit("jfr_code_bytes", "code size as JFR measures it");
        findings.costliest();
        findings.traps();
        long failed = sum(overview, "failed");
        long programs = overview.size() == 1 ? sum(overview, "programs") : 0;
        String scope = count(sum(overview, "compilations"), "compilation")
                + (programs > 1 ? " of " + count(programs, "program") : "")
                + (failed > 0 ? ", and " + count(failed) + " that failed" : "");
        return new Report.Finding(group.title(), scope, List.copyOf(findings.statements));
    }

    private void rate(List<Line> overview) {
        long inlined = sum(overview, "inlined");
        long n = inlined + sum(overview, "refused");
        if (n < MIN_SAMPLE) {
            return;
        }
        List<Line> bands = facts.bands(group, "inline-rate-by-size");
        List<String> rates = new ArrayList<>();
        // The runtime's default limits, at which its standard bands end.
        int small = group.isDotnet() ? 16 : 35;
        int large = group.isDotnet() ? 128 : 325;
        addRate(rates, bands, 1, small, "up to " + small + " bytes");
        addRate(rates, bands, small + 1L, large, "from " + (small + 1) + " to " + large + " bytes");
        addRate(rates, bands, large + 1L, Long.MAX_VALUE, "above " + large + " bytes");
        String bySize = rates.isEmpty() ? "" : " By callee size: " + String.join(", ", rates) + ".";
        String unknown = bands.isEmpty() ? "" : unknownSizes(bands.get(0));
        say(
                INLINING,
                group.compilerName() + " inlined " + percent((double) inlined / n) + " of " + count(n, "direct call")
                        + "." + bySize + (rates.isEmpty() || unknown.isEmpty() ? "" : " " + unknown));
    }

    /** A sentence on the sizes that a row of a rate job leaves out; empty if it leaves out none. */
    static String unknownSizes(Line band) {
        double inlined = band.has("unknown_inlined_share") ? band.number("unknown_inlined_share") : 0;
        double refused = band.has("unknown_refused_share") ? band.number("unknown_refused_share") : 0;
        return inlined + refused == 0
                ? ""
                : "The size is unknown for " + percent(inlined) + " of the inlined and " + percent(refused)
                        + " of the refused calls.";
    }

    private static void addRate(List<String> rates, List<Line> bands, long from, long to, String range) {
        List<Line> inside = bands.stream()
                .filter(band -> band.integer("size_from") >= from && band.integer("size_from") <= to)
                .toList();
        long n = sum(inside, "n");
        if (n >= MIN_SAMPLE) {
            rates.add(percent((double) sum(inside, "inlined") / n) + " " + range + " (n = " + count(n) + ")");
        }
    }

    private void refusals() {
        List<Refusal> refusals = Refusal.of(facts.refusals(group));
        long n = Refusal.total(refusals);
        if (n >= MIN_SAMPLE && !refusals.get(0).reason().isEmpty()) {
            Refusal top = refusals.get(0);
            say(
                    REFUSALS,
                    "The commonest refusal is “" + top.reason() + "”, " + percent(top.share()) + " of " + count(n)
                            + Refusal.ending(top.flag()));
        }
    }

    private void time() {
        if (!fit("jit_time_ns", "JIT time")) {
            List<Line> byLog = group.in(facts.job("overview")).stream()
                    .filter(line -> line.is("time_source", "log"))
                    .toList();
            if (sum(byLog, "n_timed") >= MIN_SAMPLE) {
                say(
                        JIT_TIME,
                        "The log timed " + count(sum(byLog, "n_timed"), "compilation")
                                + " in 1 ms steps, too coarse to relate time to size; a JFR recording has exact times.");
            }
        }
    }

    /** Describes the fit with the most compilations, if there is one. */
    private boolean fit(String measure, String words) {
        Optional<Line> largest = largest(facts.fits(group).stream()
                .filter(line -> line.is("measure", measure))
                .toList());
        largest.ifPresent(fit -> {
            // The two scores compare only over the same compilations.
            String rootAlone = group.in(facts.job("size-vs-time")).stream()
                    .filter(line ->
                            Facts.sameSeries(line, fit) && line.is("predictor", "bytecode_bytes") && line.has("r2"))
                    .map(line -> ", the root alone " + percent(line.number("r2"))
                            + (line.integer("n") == fit.integer("n") ? "" : " over " + count(line.integer("n"))))
                    .findFirst()
                    .orElse("");
            String timing = Group.timing(fit);
            say(
                    measure.equals("jit_time_ns") ? JIT_TIME : CODE_SIZE,
                    "Twice the " + group.code() + ", root plus inlined, goes with "
                            + decimals(Math.pow(2, fit.number("slope")), 2)
                            + " times the " + words + ". That size explains " + percent(fit.number("r2"))
                            + " of the variance on log axes" + rootAlone + " (n = " + count(fit.integer("n"))
                            + (timing.isEmpty() ? "" : ", " + timing) + ").");
        });
        return largest.isPresent();
    }

    private void costliest() {
        largest(group.in(facts.job("costliest-compilations", JobTable.RANKS)).stream()
                        .filter(line -> line.integer("place") == 1 && !line.is("time_source", "log"))
                        .toList())
                .ifPresent(top -> say(
                        "Slowest",
                        "Of " + count(top.integer("n")) + " compilations with "
                                + Group.timing(top)
                                + ", the slowest is " + Html.label(Objects.toString(top.get("method"), "unnamed"))
                                + ": "
                                + Text.duration(top.number("jit_time_ns"))
                                + (top.has("inline_count")
                                        ? " with " + count(top.integer("inline_count"), "inline")
                                        : "")
                                + ", "
                                + percent(top.number("share")) + " of their time."));
    }

    private void traps() {
        List<Line> traps = group.in(facts.job("deopts"));
        if (!traps.isEmpty() && traps.get(0).has("reason")) {
            String reason = traps.get(0).text("reason");
            long n =
                    sum(traps.stream().filter(line -> line.is("reason", reason)).toList(), "n");
            say(
                    "Traps",
                    "Its code hit " + count(sum(traps, "n"), "uncommon trap") + ", " + count(n) + " of them for “"
                            + reason + "”.");
        }
    }

    private void say(String topic, String text) {
        statements.add(new Report.Statement(topic, Text.visible(text)));
    }

    private static Optional<Line> largest(List<Line> lines) {
        return lines.stream()
                .filter(line -> line.integer("n") >= MIN_SAMPLE)
                .max(Comparator.comparingLong(line -> line.integer("n")));
    }
}
