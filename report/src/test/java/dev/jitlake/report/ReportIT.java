package dev.jitlake.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.report.pages.PackedPages;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lakes are synthetic: time is exactly the square of size, and callees are inlined up to 50 bytes. */
class ReportIT {
    private static final String MARKUP = "</script><img src=x onerror='y'>\"{{summary}}::<init>";

    private static Report known;

    private SyntheticLake lake;

    @BeforeAll
    static void reportOnOneRun(@TempDir Path folder) {
        SyntheticLake lake = new SyntheticLake(folder);
        RunRow run = addRun(lake, "r");
        run.labels.put("k", MARKUP);
        run.runtimeVersion = MARKUP;
        try (Analysis analysis = lake.open("k=" + MARKUP)) {
            known = Report.of(analysis);
        }
    }

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private static RunRow addRun(SyntheticLake lake, String id) {
        RunRow run = lake.run(id);
        run.flags.put("MaxInlineSize", "50");
        for (int i = 1; i <= 100; i++) {
            CompilationRow row = lake.compile(MARKUP + i);
            row.bytecodeBytes = i;
            row.inlinedBytes = 9 * i;
            row.jitTimeNs = 100L * i * i;
            row.codeBytes = 30 * i;
            lake.decide(i <= 50 ? Outcome.INLINED : Outcome.REFUSED, MARKUP, i, i <= 50 ? "inline (hot)" : MARKUP);
        }
        return run;
    }

    private <T> T read(Function<Analysis, T> part) {
        try (Analysis analysis = lake.open()) {
            return part.apply(analysis);
        }
    }

    private Report report() {
        return read(Report::of);
    }

    @Test
    void findingsAndChartsShowTheKnownLaws() {
        Document page = Jsoup.parse(known.html());

        assertThat(known.headlines())
                .extracting(Report.Headline::title)
                .containsExactly(
                        "The commonest refusal is “" + MARKUP + "”, 100% of 50",
                        "Twice the bytecode, root plus inlined, goes with 4.00 times the JIT time",
                        "C2 inlined 50% of 100 direct calls");
        assertThat(known.summary()).isEqualTo("1 run, 100 compilations and 100 inline decisions on direct calls.");
        assertThat(page.select("#findings").text())
                .contains(
                        "inlined 50% of 100 direct calls",
                        "100% up to 35 bytes (n = 35), 23% from 36 to 325 bytes (n = 65)",
                        "4.00 times the JIT time",
                        "2.00 times the code size");
        assertThat(page.select("#time figcaption").text()).contains("slope 2.00", "R² 1.00", "n = 100");
        assertThat(page.select("#callee-size figcaption").text()).contains("MaxInlineSize=50", "FreqInlineSize=325");
        Element lastInlined = page.selectFirst("#callee-size rect:contains(36 to 50 bytes)");
        assertThat(number(page.selectFirst("#callee-size .limit"), "x1"))
                .isCloseTo(number(lastInlined, "x") + number(lastInlined, "width"), within(1.0));
        // The top right cell reaches down to 10^2.95 bytes and 10^5.95 ns, so it has the methods from 95 on.
        assertThat(page.select("#time .cells title").last().text())
                .isEqualTo("6 compilations, such as " + MARKUP + "100");
        // Size 10 takes 100 ns and size 1,000 takes 1 ms, so the fit runs between those crossings of the grid.
        Element fit = page.selectFirst("#time .fit");
        assertThat(page.select("#time .grid").eachAttr("x1")).contains(fit.attr("x1"), fit.attr("x2"));
        assertThat(page.select("#time .grid").eachAttr("y1")).contains(fit.attr("y1"), fit.attr("y2"));
    }

    private static double number(Element element, String attribute) {
        return Double.parseDouble(element.attr(attribute));
    }

    @Test
    void namesAndLabelsStayTextAndThePageLoadsNothing() {
        Document page = Jsoup.parse(known.html());

        assertThat(page.select("img, [src], [onerror], [href^=http]")).isEmpty();
        assertThat(page.select("script:not([type=text/plain])")).hasSize(1);
        assertThat(page.select("meta[http-equiv]").attr("content"))
                .startsWith("default-src 'none'; script-src 'sha256-");
        assertThat(new PackedPages(page).calls(page.selectFirst("#table-costliest-compilations td a")))
                .isEqualTo(MARKUP + " 100 B refused: " + MARKUP);
        assertThat(page.select("#time .ring").first().text()).isEqualTo(MARKUP + "100: 1 ms for 1,000 B of bytecode");
        for (String part : new String[] {"header", "#findings", "#refusals", "#table-costliest-callees"}) {
            assertThat(page.select(part).text()).contains(MARKUP);
        }
    }

    @Test
    void aFlagIsSaidToGovernOnlyItsOwnRefusals() {
        lake.run("r");
        lake.compile("Root").compiler = "ryujit";
        for (int i = 0; i < 40; i++) {
            lake.decide(Outcome.REFUSED, "Callee", null, "too many il bytes").limitFlag =
                    i < 30 ? "JitExtDefaultPolicyMaxILProf" : "none";
        }
        Document page = read(OneSection::charts);

        assertThat(page.select("#findings").text()).contains("75", "JitExtDefaultPolicyMaxILProf governs it");
        assertThat(page.select("#refusals").text()).contains("75", "25");
    }

    private RunRow addSweptRun(String id, String target, String size) {
        RunRow run = addRun(lake, id);
        run.flags.put("MaxInlineSize", size);
        run.labels.putAll(Map.of("target", target, "MaxInlineSize", size));
        return run;
    }

    @Test
    void theFindingsTakeASweptFlagAtItsDefaultAndAPairIsCompared() {
        addSweptRun("low", "t", "20");
        addSweptRun("standard", "t", "35");
        addRun(lake, "unswept").flags.clear();
        Document page = Jsoup.parse(report().html());

        assertThat(page.select("header").text()).contains("3 runs, 300 compilations");
        assertThat(page.select("#findings").text()).contains("of 200 direct calls");
        assertThat(page.select("#first").text()).contains("only those with MaxInlineSize=35");
        assertThat(page.select("#table-overview .command code").text()).endsWith("--where 'MaxInlineSize!=20'");
        assertThat(page.select("#comparison").text()).contains("to the head, MaxInlineSize=20", "0 of 100 methods");
    }

    @Test
    void aDefaultRunNeedsNoLabel() {
        addSweptRun("high", "t", "70");
        addRun(lake, "standard").flags.clear();
        RunRow standard = addSweptRun("also", "t", "35");
        standard.labels.remove("MaxInlineSize");
        standard.flags.clear();

        assertThat(read(OneSection.SWEEP::of).text()).contains("MaxInlineSize=35 to MaxInlineSize=70");
        assertThat(read(OneSection::charts).select("#findings").text()).contains("of 200 direct calls");
    }

    @Test
    void aTargetWithoutTheBaselineIsNotDropped() {
        addSweptRun("standard", "t", "35");
        addSweptRun("high", "t", "70");
        addSweptRun("lone", "u", "70");

        assertThat(read(OneSection::charts).select("#findings").text())
                .contains("MaxInlineSize=35 100 compilations", "MaxInlineSize=70 200 compilations of 2 programs");
    }

    @Test
    void aLakeWithOnlyACensoredRunSaysWhatToRecord() {
        addRun(lake, "stock").isCensored = true;
        Report report = report();

        assertThat(report.summary()).isEqualTo("1 run, with no compilation that the statistics can use.");
        assertThat(report.findings()).isEmpty();
        assertThat(Jsoup.parse(report.html()).select("#first").text()).contains("1 censored run", "datasets/jit.jfc");
    }

    @Test
    void theHeadlineNamesWhatALakeWithoutCompilationsHolds() {
        lake.run("results", new RunRow(RunKind.RESULTS, null, Map.of(), Map.of()));
        for (String name : new String[] {"Parse", "Print"}) {
            lake.add(new BenchmarkRow(name.hashCode(), name, Map.of())).harness = "jmh";
        }

        Report report = report();

        assertThat(report.summary()).isEqualTo("1 run and 2 benchmark cases.");
        assertThat(report.html()).contains("unknown runtime × 1");
        assertThat(Jsoup.parse(report.html()).select("#benchmarks td").eachText())
                .contains("Parse", "Print");
    }

    @Test
    void chartsThatAreNotDrawnAreCounted() {
        List<Figure> three = Collections.nCopies(3, new Figure("", "", "", "", ""));
        List<Note> notes = new ArrayList<>();

        assertThat(Figure.first(3, three, "fits", notes)).hasSize(3);
        assertThat(Figure.first(2, three, "cuts", notes)).hasSize(2);
        assertThat(Note.texts(notes)).singleElement().asString().startsWith("The first 2 of 3 charts of cuts");
    }
}
