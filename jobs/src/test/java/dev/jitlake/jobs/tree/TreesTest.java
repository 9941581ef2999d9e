package dev.jitlake.jobs.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rows here are synthetic. */
class TreesTest {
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
