package dev.jitlake.jobs.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rows here are synthetic. */
class TreesIT {
    @TempDir
    Path folder;

    @Test
    void aDelayedInlinesCallsHangUnderTheirParent() {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        lake.compile("p.A::a");
        lake.decide(Outcome.INLINED, "p.B::late", 9, "inline (hot)").callOffset = 1;
        lake.decide(Outcome.REFUSED, "p.B::\u001b", 99, "too big").callOffset = 5;
        InlineRow inner = lake.decide(Outcome.INTRINSIC, "p.C::max", null, null);
        inner.parentOrdinal = 1;
        try (Analysis analysis = lake.open()) {
            assertThat(Trees.of(analysis, "A::a", Map.of(), 5).trees().get(0).draw())
                    .endsWith(
                            "├─ @1 p.B::late (9 B)  inlined: inline (hot)",
                            "│  └─ p.C::max  intrinsic",
                            "└─ @5 p.B::\\u001b (99 B)  refused: too big [MaxInlineSize]");
        }
    }

    @Test
    void mergedTreesPairByOffsetOrElseByVerdict() {
        SyntheticLake lake = new SyntheticLake(folder);
        for (boolean isNew : new boolean[] {false, true}) {
            lake.run("r" + isNew).labels.put("new", "" + isNew);
            lake.compile("A::a");
            lake.decide(isNew ? Outcome.INLINED : Outcome.REFUSED, "B::b", 40, null).callOffset = 5;
            lake.decide(Outcome.REFUSED, "B::c", 9, isNew ? "x" : "y").callOffset = isNew ? 9 : 1;
            lake.decide(Outcome.REFUSED, "B::d", 9, isNew ? "x" : "y").callOffset = 7;
            if (isNew) {
                lake.decide(Outcome.INTRINSIC, "B::e", null, null).parentOrdinal = 1;
                lake.compile("A::added");
            }
            lake.compile("A::reordered");
            lake.decide(isNew ? Outcome.INLINED : Outcome.REFUSED, "B::b", 40, null);
            lake.decide(isNew ? Outcome.REFUSED : Outcome.INLINED, "B::b", 40, null);
        }
        try (Analysis analysis = lake.open()) {
            List<Drawing> trees = MergedTrees.of(analysis, "A::*", Map.of("base", "new=false", "head", "new=true"), 5)
                    .trees();
            assertThat(trees.get(0).draw())
                    .endsWith(
                            "- ├─ @1 B::c (9 B)  refused: y",
                            "! ├─ @5 B::b (40 B)  refused → inlined",
                            "+ │  └─ B::e  intrinsic",
                            "~ ├─ @7 B::d (9 B)  refused: y → refused: x",
                            "+ └─ @9 B::c (9 B)  refused: x");
            assertThat(trees.get(1).draw()).contains("base: not compiled at this tier");
            assertThat(trees.get(2).draw()).contains("2 sites: none differs");
        }
    }

    @Test
    void aNameMatchesWholeOrAtABoundary() {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        List.of("p.Map::get", "p.HashMap::get", "p.Tree$Map::get", "q.p.Map::get", "p.Map::a_b", "p.Map::axb")
                .forEach(lake::compile);
        try (Analysis analysis = lake.open()) {
            assertThat(roots(analysis, "p.Map::get")).containsExactly("p.Map::get");
            assertThat(roots(analysis, "Map::get")).containsExactly("p.Map::get", "p.Tree$Map::get", "q.p.Map::get");
            assertThat(roots(analysis, "HashMap.get")).containsExactly("p.HashMap::get");
            assertThat(roots(analysis, "a_b")).containsExactly("p.Map::a_b");
            assertThat(roots(analysis, "Map::a*")).hasSize(2);
            assertThat(Trees.of(analysis, "get", Map.of(), 1).matching()).isEqualTo(4);
            assertThatThrownBy(() -> roots(analysis, "Li'st::GET")).hasMessageContaining("p.HashMap::get");
        }
    }

    private static List<String> roots(Analysis analysis, String method) {
        return Trees.of(analysis, method, Map.of(), 20).trees().stream()
                .map(tree -> tree.root().text("root"))
                .toList();
    }
}
