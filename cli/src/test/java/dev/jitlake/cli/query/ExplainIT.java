package dev.jitlake.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.api.Jitlake;
import dev.jitlake.api.MethodStory;
import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.Shell;
import dev.jitlake.cli.Shell.Outcome;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.story.Stories;
import dev.jitlake.jobs.story.Story;
import dev.jitlake.jobs.story.Story.Entry;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stories of the real recording in {@code datasets/shop}. Expected lines come from its source, and counts from its log's text. */
class ExplainIT {
    private static final Path SHOP = Shell.HOME.resolve("datasets/shop");
    private static final Path TRACES = SHOP.resolve("traces/target=shop");
    private static final Path JAR = SHOP.resolve("shop.jar");

    @TempDir
    static Path folder;

    private static Shell shell;
    private static List<Story> stories;
    private static List<String> source;
    private static String log;

    @BeforeAll
    static void tellEveryStory() throws IOException {
        shell = new Shell(folder.resolve("lake"));
        shell.ok("ingest", TRACES, "--classpath", JAR);
        stories = storiesOf(shell);
        source = Files.readAllLines(SHOP.resolve("Shop.java"));
        try (InputStream in = new ZstdInputStream(Files.newInputStream(TRACES.resolve("hotspot.log.zst")))) {
            log = new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void theOuterMethodsNameAllThreeFaultsWithTheirLines() {
        for (String method : List.of("checkout", "open", "main")) {
            assertThat(findings(method))
                    .as(method)
                    .contains(megamorphic(), escaping())
                    .anyMatch(finding -> finding.matches("deoptimization loop Shop.java:(5[6-9]|6[0-7])"));
        }
    }

    @Test
    void theMethodThatHoldsALineNamesItsFaultAlone() {
        assertThat(findings("price")).containsExactly(megamorphic());
        assertThat(findings("file")).containsExactly(escaping());
        assertThat(findings("discount")).containsExactly("deoptimization loop " + lineOf("a deoptimization loop"));
    }

    @Test
    void theTwinsAreNoFaults() {
        assertThat(entries(story("price"), "receivers", "removed allocation", "removed lock")
                        .map(entry -> entry.kind() + " " + entry.lead()))
                .containsExactly(
                        "receivers " + lineOf("a bimorphic call"),
                        "removed allocation " + lineOf("new Amount"),
                        "removed lock " + lineOf("synchronized"));
    }

    @Test
    void everyMethodHasTheCompilationsAndTrapsOfTheLog() {
        Map<String, Long> compiled =
                tally("<nmethod compile_id='\\d+'(?: compile_kind='osr')? compiler='c[12]'[^>]* method='([^']+)'");
        Map<String, Long> trapped = tally("<uncommon_trap thread=[^>]*>\\s*<jvms bci='-?\\d+' method='([^']+)'");
        assertThat(compiled).hasSizeGreaterThan(500);
        long traps = 0;
        for (Story story : stories) {
            // The log spells a hidden class with its address.
            if (!story.method().name().matches(".*(\\$\\$|LambdaForm\\$).*")) {
                String name = inLog(story);
                assertThat(entries(story, "compilation")
                                .filter(entry -> "ok".equals(entry.facts().get("status"))))
                        .as(name)
                        .hasSize(compiled.getOrDefault(name, 0L).intValue());
                long own = entries(story, "trap")
                        .filter(entry ->
                                story.method().name().equals(entry.facts().get("site_method")))
                        .mapToLong(entry -> number(entry, "n"))
                        .sum();
                assertThat(own).as(name).isEqualTo(trapped.getOrDefault(name, 0L));
                traps += own;
            }
        }
        assertThat(traps).isGreaterThan(30);
    }

    @Test
    void theLoopAndTheLastCodeHaveTheCountsOfTheLog() {
        Story story = story("checkout");
        List<String> ids = matches(log, "<nmethod compile_id='(\\d+)' compiler='c2'[^>]* method='shop.Shop checkout ")
                .map(match -> match.group(1))
                .toList();
        Set<String> trapped = tally("<make_not_entrant [^>]*reason='uncommon trap'[^>]* compile_id='(\\d+)'")
                .keySet();
        assertThat(number(finding(story, "deoptimization loop"), "n"))
                .isEqualTo(ids.stream().filter(trapped::contains).count());

        int start = log.indexOf("<task compile_id='" + ids.get(ids.size() - 1) + "'");
        String task = log.substring(start, log.indexOf("</task>", start));
        MatchResult call = matches(
                        task,
                        "<call [^>]*count='(\\d+)'[^>]* receiver_count='(\\d+)'[^>]*/>\\s*<inline_fail reason='virtual call'")
                .findFirst()
                .orElseThrow();
        long percent = Math.round(100.0 * Long.parseLong(call.group(2)) / Long.parseLong(call.group(1)));
        Entry megamorphic = finding(story, "megamorphic");
        assertThat(megamorphic.text()).containsPattern("on Shop\\$\\w+ " + percent + "%");
        assertThat(entries(story, "compilation")
                        .filter(entry -> "kept".equals(entry.facts().get("fate"))))
                .last()
                .extracting(Entry::text)
                .asString()
                .contains(", " + matches(task, "<inline_success ").count() + " inlines");
    }

    @Test
    void aMethodThatWasOnlyInlinedHasAStory() {
        assertThat(stories)
                .filteredOn(story -> story.summary().contains("only inlined"))
                .hasSizeGreaterThan(50)
                .allMatch(story -> entries(story, "inlined").findAny().isPresent());
        assertThat(stories.stream().flatMap(story -> story.sections().stream()))
                .allMatch(section -> section.total() > 0);
    }

    @Test
    @Tag("slow")
    void theScreenFitsAndItsCommandShowsTheRest() {
        String screen = shell.ok("explain", "checkout").out();
        assertThat(screen.lines()).hasSizeLessThanOrEqualTo(40);
        assertThat(screen.lines().filter(line -> !line.startsWith("All of it: ")))
                .allMatch(line -> line.length() <= 100);
        assertThat(screen).contains("'-XX:CompileCommand=dontinline,shop.Shop::discount'");
        String[] command = matches(screen, "All of it: jitlake (.*) --lake ")
                .findFirst()
                .orElseThrow()
                .group(1)
                .split(" ", -1);
        String whole = shell.ok((Object[]) command).out();
        assertThat(matches(whole, " s +#\\d+ "))
                .hasSize((int) entries(story("checkout"), "compilation").count());
        assertThat(whole).doesNotContain("All of it");
    }

    @Test
    @Tag("slow")
    void dataAndTheApiHaveTheSameFindings() {
        List<JsonObject> rows =
                JsonParser.parseString(shell.ok("explain", "Shop.file", "--format=json")
                                .out())
                        .getAsJsonArray()
                        .asList()
                        .stream()
                        .map(JsonElement::getAsJsonObject)
                        .filter(row -> row.get("kind").getAsString().equals("escaping allocation"))
                        .toList();
        assertThat(rows).singleElement().satisfies(row -> {
            assertThat("Shop.java:" + row.get("line")).isEqualTo(lineOf("// escapes"));
            assertThat(row.get("type_name").getAsString()).isEqualTo("shop.Shop$Receipt");
        });
        MethodStory story;
        try (Jitlake lake = Jitlake.open(shell.lake())) {
            story = lake.explain("Shop::file");
        }
        assertThat(story.table().filter("section", "findings").texts("kind"))
                .containsExactly("escaping allocation", "next");
        assertThat(story.toString()).contains("1. " + lineOf("// escapes"));
    }

    @Test
    @Tag("slow")
    void aNameThatIsUnknownOrAmbiguousSaysWhatToType() {
        Outcome typo = shell.run("explain", "Shop::chekout");
        assertThat(typo.status()).isOne();
        assertThat(typo.err()).contains("like name: shop.Shop::checkout");
        assertThat(shell.run("explain", "checkout(D)").err()).contains("there is 'shop.Shop::checkout([Lshop/");

        Outcome overload = shell.ok("explain", "String::indexOf(I)");
        assertThat(overload.out()).startsWith("java.lang.String::indexOf(I)I\n");
        assertThat(overload.err()).doesNotContain("also fits");
        assertThat(shell.ok("explain", "price").err()).contains("The name also fits 'shop.Shop$");
    }

    @Test
    @Tag("slow")
    void aRecordingAloneSaysWhatItCannotTellAndRunsStayApart() {
        Shell two = new Shell(folder.resolve("two"));
        two.ok("ingest", TRACES.resolve("hotspot.jfr.zst"), "--label", "target=shop");
        two.ok("ingest", Shell.hotspot("c1only-17.log"), "--label", "target=other");
        assertThat(two.ok("explain", "checkout").out().replaceAll("\\s+", " "))
                .contains("JFR alone has no virtual calls, receivers", "--classpath", "line 56 Deoptimization loop")
                .doesNotContain("Megamorphic", "removed by");

        Outcome either = two.ok("explain", "Object::<init>");
        assertThat(either.err()).contains("also in 1 other run");
        Outcome other = two.ok("explain", "Object::<init>", "--where", "target=other");
        assertThat(other.out())
                .contains(", other, hotspot 17", "Inlined by C1 tier 1")
                .doesNotContain("C2");
        assertThat(other.err()).doesNotContain("other run");
    }

    /** With {@code -Xbatch} the compiles do not depend on the machine's load. */
    @Test
    @Tag("slow")
    void aLiveCaptureLeadsToTheThreeLines() {
        Path traces = folder.resolve("live");
        CaptureRig.jitlake(
                        "capture",
                        "hotspot",
                        "--out",
                        traces,
                        "--",
                        Path.of(CaptureRig.JDK, "bin/java"),
                        "-Xbatch",
                        "-jar",
                        JAR)
                .succeeded();
        Shell live = new Shell(folder.resolve("live-lake"));
        live.ok("ingest", traces);
        assertThat(live.ok("explain", "Shop::checkout").out())
                .contains(
                        lineOf("// megamorphic") + "  Megamorphic call",
                        lineOf("// escapes") + "  Allocation of Shop$Receipt",
                        lineOf("a deoptimization loop") + "  Deoptimization loop");
    }

    private static List<Story> storiesOf(Shell shell) {
        List<Story> told = new ArrayList<>();
        try (Analysis analysis = Analysis.open(Lake.at(shell.lake()), Selection.ALL)) {
            Stories.each(analysis, Stories.runs(analysis).get(0), null, Integer.MAX_VALUE, told::add);
        }
        return told;
    }

    private static Story story(String method) {
        return stories.stream()
                .filter(story -> story.method().name().equals("shop.Shop::" + method))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> findings(String method) {
        return story(method).findings().stream()
                .map(finding -> finding.what().kind() + " " + finding.what().lead())
                .toList();
    }

    private static Entry finding(Story story, String kind) {
        return story.findings().stream()
                .map(Story.Finding::what)
                .filter(what -> what.kind().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Entry> entries(Story story, String... kinds) {
        return story.sections().stream()
                .flatMap(section -> section.entries().stream())
                .filter(entry -> List.of(kinds).contains(entry.kind()));
    }

    private static long number(Entry entry, String fact) {
        return (Long) Objects.requireNonNull(entry.facts().get(fact));
    }

    private static String megamorphic() {
        return "megamorphic " + lineOf("// megamorphic");
    }

    private static String escaping() {
        return "escaping allocation " + lineOf("// escapes");
    }

    private static String lineOf(String text) {
        return "Shop.java:"
                + (1 + source.stream().takeWhile(line -> !line.contains(text)).count());
    }

    private static String inLog(Story story) {
        return story.method().name().replace("::", " ").replace("<", "&lt;").replace(">", "&gt;") + " "
                + story.method().signature();
    }

    private static Map<String, Long> tally(String regex) {
        return matches(log, regex).collect(groupingBy(match -> match.group(1), counting()));
    }

    private static Stream<MatchResult> matches(String text, String regex) {
        return Pattern.compile(regex).matcher(text).results();
    }
}
