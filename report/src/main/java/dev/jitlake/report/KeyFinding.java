package dev.jitlake.report;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.report.Report.Headline;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a section offers for the first screen: at most one of each kind, the weightiest that it has.
 *
 * @param link the page of the method that the title names, or empty
 */
record KeyFinding(Kind kind, boolean isTopTier, Headline headline, String link, Figure picture) {
    private static final int SHOWN = 3;

    /** In the order of how much they matter. */
    enum Kind {
        BENCHMARK_CHANGE("Benchmarks compared"),
        COMPARISON("Code compared"),
        TREND("Trend"),
        TRADEOFF("Trade-off"),
        SWEEP("Sweep"),
        FULL_CACHE("Full code cache"),
        DEOPT_LOOP("Deoptimization loop"),
        BELOW_TOP_TIER("Hot code below the top tier"),
        MEGAMORPHIC("Megamorphic call"),
        ALLOCATION("Escaping allocation"),
        HOT_REFUSAL("Hot refusal"),
        MARGINAL_COST("Cost of an inline"),
        REFUSALS("Reasons to refuse"),
        JIT_TIME("JIT time"),
        INLINE_RATE("Inline rate"),
        CODE_SIZE("Code size");

        final String label;

        Kind(String label) {
            this.label = label;
        }

        boolean isChange() {
            return compareTo(TREND) <= 0;
        }
    }

    static final Comparator<KeyFinding> RANK = Comparator.<KeyFinding, Boolean>comparing(
                    finding -> !(finding.kind.isChange() || finding.isTopTier))
            .thenComparing(KeyFinding::kind);

    /** {@link #RANK} in words. */
    static final String RULE = "What changed comes first, then the top tier, then the lower tiers. Each kind of finding"
            + " stands once, for its weightiest case, in this order: "
            + Stream.of(Kind.values()).map(kind -> kind.label).collect(joining(", ")) + ".";

    KeyFinding {
        headline = new Headline(
                Text.visible(headline.title()),
                Text.visible(headline.scope()),
                Text.visible(headline.text()),
                headline.command());
    }

    KeyFinding(Kind kind, boolean isTopTier, Headline headline, Figure picture) {
        this(kind, isTopTier, headline, "", picture);
    }

    /** Those of the first screen. The two sides of a comparison are often a sweep too, which would say the same again. */
    static List<KeyFinding> first(List<Section> sections) {
        List<KeyFinding> all =
                sections.stream().flatMap(section -> section.offers().stream()).toList();
        boolean compares = all.stream().anyMatch(one -> one.kind == Kind.COMPARISON);
        return all.stream()
                .filter(one -> !(compares && one.kind == Kind.SWEEP))
                .sorted(RANK)
                .limit(SHOWN)
                .toList();
    }
}
