package dev.jitlake.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.FoundTrees;
import dev.jitlake.jobs.tree.TreeBatch;
import dev.jitlake.report.html.TreeHtml;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a row's names lead, and what a tree marks. The lake is synthetic. */
class MethodLinksTest {
    private static final String ODD = "Odd::a&b=c#d %2F+e";

    private static Analysis analysis;

    @BeforeAll
    static void open(@TempDir Path folder) {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("first").labels.put("target", "one");
        lake.compile("Root").bytecodeBytes = 100;
        lake.decide(Outcome.INLINED, "Wrapper", 20, "inline (hot)");
        InlineRow nested = lake.decide(Outcome.INLINED, "Body", 60, "inline (hot)");
        nested.parentOrdinal = 1;
        nested.depth = 2;
        lake.decide(Outcome.INLINED, "Small", 19, "accessor");
        lake.decide(Outcome.REFUSED, "Cold", 400, "too big").callCount = 7L;
        lake.decide(Outcome.REFUSED, ODD, 400, "too big").callCount = 7000L;
        lake.compile("Huge");
        for (int i = 0; i <= TreeBatch.MOST_SITES; i++) {
            lake.decide(Outcome.REFUSED, "Cold", 400, "too big");
        }
        for (String repeat : List.of("second", "third")) {
            lake.run(repeat).labels.put("target", "two");
            lake.compile("Root").bytecodeBytes = 10;
            lake.decide(Outcome.INLINED, "Small", 19, "accessor");
            lake.decide(Outcome.INLINED, "Unsized", null, "inline (hot)");
        }
        analysis = lake.open();
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    private static Line row(String select) {
        return analysis.sql("SELECT " + select).lines().get(0);
    }

    @Test
    void aCalleeLeadsToItselfAndItsRootToTheCallInItsTree() {
        MethodLinks links = new MethodLinks();
        Line refusal = analysis.run(Jobs.find("hot-refusals"), Map.of()).lines().get(0);
        String root = links.to(analysis, Map.of(), refusal, "root");
        String huge =
                links.to(analysis, Map.of(), row("'Huge' AS method, 'first' AS run_id, 2 AS compile_id"), "method");
        String html = PackedPages.html(analysis, links, MethodPages.ROOM);
        PackedPages pages = new PackedPages(Jsoup.parse(html));

        assertThat(PackedPages.keys(links.to(analysis, Map.of(), refusal, "callee")))
                .isEqualTo(Map.of("method", ODD, "run", "first"));
        assertThat(PackedPages.keys(root))
                .isEqualTo(Map.of("method", "Root", "run", "first", "compile", "1", "call", ODD));
        assertThat(pages.calls(root).lines())
                .containsExactly(
                        "large inline: 80 B, 40% Wrapper 20 B inlined: inline (hot)",
                        "Body 60 B inlined: inline (hot)",
                        "Small 19 B inlined: accessor",
                        "Cold 400 B refused: too big [MaxInlineSize], count 7",
                        "hot refusal " + ODD + " 400 B refused: too big [MaxInlineSize], count 7000");
        assertThat(pages.calls(huge)).isEmpty();
        assertThat(html).contains("The pages lack 1 tree.");
    }

    @Test
    void aLinkNamesTheOverloadAndTheRunsOfItsRow() {
        MethodLinks links = new MethodLinks();
        Line ofOne = row("'one' AS program, 'Root' AS method, '(I)V' AS signature, 'Small' AS callee");

        assertThat(links.to(analysis, Map.of(), ofOne, "method"))
                .isEqualTo("method=Root&sig=(I)V&run=first&call=Small");
        assertThat(links.to(analysis, Map.of(), ofOne, "callee")).isEqualTo("method=Small&run=first");
        assertThat(links.to(analysis, Map.of(), ofOne, "program")).isEmpty();
        assertThat(links.to(analysis, Map.of(), row("'two' AS program, 'Small' AS callee"), "callee"))
                .isEqualTo("method=Small&among=2");
        assertThat(links.runSets().get(1)).containsExactly("second", "third");
    }

    private static Document notebookTree(String run) {
        return Jsoup.parse(TreeHtml.of(FoundTrees.of(analysis.where("run_id=" + run), "Root", Map.of())
                .trees()
                .get(0)
                .outline()));
    }

    @Test
    void aNotebookGetsTheMarksAndTheIcicle() {
        Document tree = notebookTree("first");

        assertThat(tree.select(".sites b").eachText()).containsExactly("large inline: 80 B, 40%", "hot refusal");
        assertThat(tree.select(".icicle").attr("style")).isEqualTo("--whole:199;--deepest:2");
        assertThat(tree.select(".icicle span").eachAttr("style"))
                .containsExactly(
                        "--depth:0;--start:0;--bytes:199",
                        "--depth:1;--start:0;--bytes:80",
                        "--depth:2;--start:0;--bytes:60",
                        "--depth:1;--start:80;--bytes:19");
    }

    @Test
    void anUnknownSizeIsNotTakenForZero() {
        assertThat(notebookTree("second").text())
                .contains("large inline: at least 19 B", "It lacks 1 method of unknown size.");
    }
}
