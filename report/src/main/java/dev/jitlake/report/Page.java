package dev.jitlake.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.report.html.Html;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts the report's parts into {@code report.html}, within the {@link Budget}. */
final class Page {
    /** They are joined into one script, and so share one scope. */
    private static final List<String> SCRIPTS = List.of(
            "dom.js",
            "url.js",
            "tables.js",
            "report.js",
            "pages/catalog.js",
            "pages/parts.js",
            "pages/search.js",
            "pages/timeline.js",
            "pages/tree.js",
            "pages/method.js",
            "pages/route.js");

    private static final int FINDINGS_UNFOLDED = 4;
    private static final int FIGURES_UNFOLDED = 6;

    private final List<Section> sections;
    private final Budget budget = new Budget();
    private final Map<String, Object> values = new HashMap<>();

    Page(List<Section> sections) {
        this.sections = sections;
        values.put("sections", sections.stream().map(this::section).toList());
    }

    /** Adds a value that is short whatever the lake holds. */
    void put(String name, Object value) {
        values.put(name, value);
    }

    void texts(String name, String noun, String style, List<String> texts) {
        values.put(name, budget.texts(noun, style, texts));
    }

    /** The findings that matter most, each with the notes of its section, and the notes on all figures. */
    void firstScreen(List<KeyFinding> findings, List<Note> notes) {
        values.put("hasHeadlines", !findings.isEmpty());
        values.put(
                "headlines",
                budget.shelf(
                        "finding",
                        findings.stream().map(finding -> card(finding, notes)).toList()));
        values.put("rule", KeyFinding.RULE);
        values.put("caveats", caveats(notes, "all figures: read before quoting"));
    }

    String html(Map<String, Object> pages) {
        budget.fit();
        values.put("pages", pages);
        String script = SCRIPTS.stream().map(Page::script).collect(joining("\n"));
        values.put("script", script);
        values.put("scriptHash", sha256(script));
        return Html.fill("report.html", values);
    }

    /** {@code above} are the notes that stand over all cards. */
    private String card(KeyFinding finding, List<Note> above) {
        Section section = sections.stream()
                .filter(one -> one.offers().contains(finding))
                .findFirst()
                .orElseThrow();
        Figure picture = finding.picture();
        return Html.fill(
                "headline.html",
                Map.of(
                        "kind", finding.kind().label,
                        "headline", finding.headline(),
                        "link", finding.link(),
                        "section", section.id(),
                        "pictureTitle",
                                Html.label(
                                        picture.title()
                                                        .equals(finding.headline()
                                                                .scope())
                                                ? picture.subtitle()
                                                : picture.title()),
                        "picture", picture.markup(),
                        "caption", Caveats.html(List.of(picture.caption()), "the picture"),
                        "caveats",
                                Caveats.html(
                                        Note.texts(section.notes().stream()
                                                .filter(note -> !above.contains(note))
                                                .toList()),
                                        "this finding")));
    }

    private Map<String, Object> section(Section section) {
        List<JobTable> tables =
                section.tables().stream().filter(table -> !table.isEmpty()).toList();
        boolean hasOnlyTables =
                section.findings().isEmpty() && section.figures().isEmpty();
        List<String> findings = section.findings().stream()
                .map(finding -> Html.fill("finding.html", finding))
                .toList();
        return Map.of(
                "id", section.id(),
                "label", section.label(),
                "title", section.title(),
                "intro", budget.texts("paragraph", "intro", List.of(section.intro())),
                "caveats", caveats(section.caveats(), "this section"),
                "findings", cards("finding", findings, FINDINGS_UNFOLDED),
                "figures",
                        cards(
                                "figure",
                                section.figures().stream().map(Figure::html).toList(),
                                FIGURES_UNFOLDED),
                "tables",
                        budget.shelf(
                                "table",
                                tables.stream()
                                        .map(table -> table.html(hasOnlyTables && table == tables.get(0)))
                                        .toList()));
    }

    /** A shelf of the first cards, and one of the rest, to be folded. */
    private Map<String, Object> cards(String noun, List<String> cards, int unfolded) {
        int first = Math.min(cards.size(), unfolded);
        return Map.of(
                "style", noun + "s",
                "isEmpty", cards.isEmpty(),
                "first", budget.shelf(noun, cards.subList(0, first)),
                "rest", budget.shelf(noun, cards.subList(first, cards.size())),
                "more", first == cards.size() ? "" : Text.count(cards.size() - first, "more " + noun));
    }

    private Budget.Shelf caveats(List<Note> notes, String about) {
        return budget.shelf("list", List.of(Caveats.html(Note.texts(notes), about)));
    }

    private static String script(String file) {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The page's security policy lets only the script with this digest run. */
    private static String sha256(String script) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
