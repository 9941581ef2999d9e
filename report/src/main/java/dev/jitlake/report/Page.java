package dev.jitlake.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.report.Report.Finding;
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
    private static final List<String> SCRIPTS = List.of("dom.js", "url.js", "report.js");

    private final Budget budget = new Budget();
    private final Map<String, Object> values = new HashMap<>();

    /** Adds a value that is short whatever the lake holds. */
    void put(String name, Object value) {
        values.put(name, value);
    }

    void texts(String name, String noun, String style, List<String> texts) {
        values.put(name, budget.texts(noun, style, texts));
    }

    void findings(List<Finding> findings) {
        values.put("findings", findingsShelf(findings));
    }

    void figures(String name, List<Figure> figures) {
        values.put(name, Map.of("figures", figuresShelf(figures), "isEmpty", figures.isEmpty()));
    }

    void tables(List<JobTable> tables) {
        values.put("tables", tablesShelf(tables));
    }

    void sections(String name, List<Section> sections) {
        values.put(name, sections.stream().map(this::section).toList());
    }

    String html(Analysis analysis, TreeLinks links) {
        budget.fit(links::cost, links::keep);
        values.put("trees", links.fill(analysis, budget));
        String script = SCRIPTS.stream().map(Page::script).collect(joining("\n"));
        values.put("script", script);
        values.put("scriptHash", sha256(script));
        return Html.fill("report.html", values);
    }

    private Map<String, Object> section(Section section) {
        return Map.of(
                "id", section.id(),
                "label", section.label(),
                "title", section.title(),
                "intro", budget.texts("paragraph", "intro", List.of(section.intro())),
                "findings", findingsShelf(section.findings()),
                "figures", figuresShelf(section.figures()),
                "tables", tablesShelf(section.tables()),
                "notes", budget.texts("note", "none", Note.texts(section.notes())));
    }

    private Budget.Shelf findingsShelf(List<Finding> findings) {
        return budget.shelf(
                "finding",
                findings.stream()
                        .map(finding -> Html.fill("finding.html", finding))
                        .toList());
    }

    private Budget.Shelf figuresShelf(List<Figure> figures) {
        return budget.shelf("figure", figures.stream().map(Figure::html).toList());
    }

    private Budget.Shelf tablesShelf(List<JobTable> tables) {
        return budget.shelf("table", tables.stream().map(JobTable::html).toList());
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
