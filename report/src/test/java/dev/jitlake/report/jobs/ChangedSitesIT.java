package dev.jitlake.report.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static dev.jitlake.schemas.Outcome.INLINED;
import static dev.jitlake.schemas.Outcome.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.FoundTrees;
import dev.jitlake.report.OneSection;
import dev.jitlake.report.pages.PackedPages;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How diff-sites and the merged trees pair the sites of two builds, over synthetic lakes. */
@Tag("slow")
class ChangedSitesIT {
    private static final Map<String, String> SIDES = Map.of("base", "build=old", "head", "build=new");
    private static final boolean[] OLD_AND_NEW = {false, true};

    private SyntheticLake lake;
    private CompilationRow root;
    private int runs;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private RunRow run(boolean isNew, String runtime, String target) {
        RunRow run = lake.run("r" + ++runs, runtime);
        run.labels.putAll(Map.of("build", isNew ? "new" : "old", "target", target));
        return run;
    }

    private long method(String name, int bytes) {
        MethodRow method = lake.add(new MethodRow(Ids.method(name), Identity.EXACT, name, name, name));
        method.bytecodeBytes = bytes;
        return method.methodId;
    }

    private void compile(long method) {
        root = lake.compile(method);
        root.codeBytes = 100;
    }

    /** A call in the root if there is no parent, and an inexact one if there is no offset. */
    private InlineRow call(InlineRow parent, Integer offset, String callee, Outcome outcome) {
        InlineRow row = lake.decide(outcome, callee, 40, null);
        row.callOffset = offset;
        row.siteExact = offset != null;
        row.siteId =
                Ids.site(parent == null ? root.methodId : parent.siteId, offset == null ? -1 : offset, row.calleeId, 0);
        if (parent != null) {
            row.parentOrdinal = parent.ordinal;
            row.depth = parent.depth + 1;
            row.callerId = parent.calleeId;
        }
        return row;
    }

    private static List<String> sites(Analysis analysis, String... columns) {
        return cells(analysis.run(Jobs.find("diff-sites"), SIDES), columns);
    }

    private static List<String> drawn(Analysis analysis, String method) {
        return FoundTrees.of(analysis, method, Map.copyOf(SIDES))
                .drawn()
                .lines()
                .toList();
    }

    /** The trees that the report shows for the roots of diff-sites. */
    private static List<String> linkedTrees(Analysis analysis) {
        Document page = OneSection.comparison(analysis, SIDES);
        return page.select("#table-diff-sites td a").stream()
                .filter(link -> link.text().equals("A::a"))
                .filter(link -> link.attr("href").contains("&pair="))
                .map(new PackedPages(page)::calls)
                .distinct()
                .toList();
    }

    @Test
    void aSiteIsFollowedBelowACallThatMoved() {
        for (boolean isNew : OLD_AND_NEW) {
            run(isNew, "hotspot", "app");
            compile(method("A::a", isNew ? 39 : 30));
            int shift = isNew ? 9 : 0;
            InlineRow outer = call(null, 1 + shift, "B::outer", INLINED);
            call(outer, 5, "B::grown", isNew ? REFUSED : INLINED).calleeBytes = isNew ? 90 : 6;
            // The first of these lands where the second was.
            call(null, 11 + shift, "B::twice", INLINED);
            call(null, 20 + shift, "B::twice", REFUSED);
        }
        try (Analysis analysis = lake.open()) {
            assertThat(sites(
                            analysis,
                            "callee",
                            "base_outcome",
                            "head_outcome",
                            "base_callee_bytes",
                            "head_callee_bytes"))
                    .containsExactly("B::grown|inlined|refused|6|90");
            assertThat(cells(analysis.run(Jobs.find("diff"), SIDES), "sites_flipped", "flips_by_count"))
                    .containsExactly("1|0");
            assertThat(drawn(analysis, "A::a"))
                    .endsWith(
                            "  ├─ @1→10 B::outer (40 B)  inlined",
                            "! │  └─ @5 B::grown (6→90 B)  inlined → refused",
                            "  ├─ @11→20 B::twice (40 B)  inlined",
                            "  └─ @20→29 B::twice (40 B)  refused");
            assertThat(linkedTrees(analysis)).singleElement().asString().contains("@11→20");
        }
    }

    @Test
    void aNewCallIsNoFlipAndNeitherIsAnotherBranchOfTheSameBytecode() {
        for (boolean isNew : OLD_AND_NEW) {
            run(isNew, "hotspot", "app");
            compile(method("A::added", isNew ? 20 : 10));
            if (isNew) {
                call(null, 1, "B::b", REFUSED);
            }
            call(null, isNew ? 11 : 1, "B::b", INLINED);
            compile(method("A::branches", 50));
            call(null, isNew ? 30 : 1, "B::b", isNew ? REFUSED : INLINED);
            call(null, isNew ? 35 : 6, isNew ? "B::cold" : "B::warm", INLINED);
            compile(method("A::swapped", 10));
            call(null, isNew ? 5 : 1, "B::b", isNew ? REFUSED : INLINED);
            call(null, isNew ? 1 : 5, "B::c", INLINED);
        }
        try (Analysis analysis = lake.open()) {
            assertThat(sites(analysis, "root", "change", "call_offset", "head_call_offset"))
                    .containsExactly("A::swapped|flipped|1|5");
            assertThat(drawn(analysis, "A::*"))
                    .filteredOn(line -> line.startsWith("!"))
                    .containsExactly("! └─ @1→5 B::b (40 B)  inlined → refused");
        }
    }

    /** RyuJIT gives no offsets, and may not say in which body it refused a call. */
    @Test
    void aFlipWithoutAnOffsetIsOneRowWithBothSizes() {
        for (boolean isNew : OLD_AND_NEW) {
            run(isNew, "coreclr", "app");
            compile(lake.method("A::a"));
            InlineRow outer = call(null, null, "B::outer", INLINED);
            InlineRow grown = call(isNew ? null : outer, null, "B::grown", isNew ? REFUSED : INLINED);
            grown.calleeBytes = isNew ? 200 : 6;
            grown.depth = isNew ? null : 2;
            call(null, null, "B::why", REFUSED).reason = isNew ? "x" : "y";
            if (isNew) {
                call(null, null, "B::why", INLINED);
            }
        }
        try (Analysis analysis = lake.open()) {
            assertThat(sites(
                            analysis,
                            "change",
                            "callee",
                            "base_outcome",
                            "head_outcome",
                            "base_callee_bytes",
                            "head_callee_bytes"))
                    .containsExactly(
                            "flipped|B::grown|inlined|refused|6|200",
                            "reason|B::why|refused|refused|40|40",
                            "count|B::why|null|inlined|40|40");
            assertThat(drawn(analysis, "A::a")).contains("! │  └─ B::grown (6→200 B)  inlined → refused");
        }
    }

    @Test
    void programsAndConfigurationsStayApartAndTheRecorderOut() {
        for (boolean isNew : OLD_AND_NEW) {
            for (String setup : List.of("app 35", "app 70", "tool 35", "tool 70")) {
                run(isNew, "hotspot", setup.split(" ")[0]).flags.put("MaxInlineSize", setup.split(" ")[1]);
                compile(lake.method("A::a"));
                call(null, 1, "B::" + setup, isNew ? REFUSED : INLINED);
                compile(lake.method("Jfr::emit"));
                root.regime = Regime.RECORDER;
                call(null, 1, "B::b", isNew ? REFUSED : INLINED);
            }
        }
        try (Analysis analysis = lake.open()) {
            assertThat(sites(analysis, "configuration", "program", "callee"))
                    .containsExactly(
                            "MaxInlineSize=35|app|B::app 35",
                            "MaxInlineSize=35|tool|B::tool 35",
                            "MaxInlineSize=70|app|B::app 70",
                            "MaxInlineSize=70|tool|B::tool 70");
            assertThat(drawn(analysis, "*"))
                    .filteredOn(line -> line.startsWith("head:"))
                    .extracting(line -> line.substring(line.indexOf("MaxInlineSize")))
                    .containsExactly(
                            "MaxInlineSize=35, app",
                            "MaxInlineSize=35, tool",
                            "MaxInlineSize=70, app",
                            "MaxInlineSize=70, tool");
            assertThat(linkedTrees(analysis))
                    .extracting(tree -> tree.replaceAll("(?s).*B::(\\w+ [0-9]+).*", "$1"))
                    .containsExactlyInAnyOrder("app 35", "app 70", "tool 35", "tool 70");
            assertThat(cells(FoundTrees.of(analysis, "*", Map.of()).table(), "root"))
                    .containsOnly("A::a");
            assertThatThrownBy(() -> FoundTrees.of(analysis, "Jfr::emit", Map.of()))
                    .hasMessageContaining("--regime recorder");
            assertThat(cells(
                            FoundTrees.of(analysis, "*", Map.of("regime", "recorder"))
                                    .table(),
                            "root"))
                    .containsOnly("Jfr::emit");
        }
    }
}
