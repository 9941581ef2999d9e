package dev.jitlake.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.reference.Schema;
import dev.jitlake.jobs.reference.Schema.Field;
import dev.jitlake.jobs.reference.Schema.Relation;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Generates the table and job references, and fails when the committed ones differ. */
class ReferenceTest {
    private static final String REGENERATE = "mvn -q -Dquick test -pl jobs -am -Dtest=ReferenceTest -Dregenerate";

    @Test
    void theTableReferenceIsCurrent() throws IOException {
        StringBuilder page =
                new StringBuilder(opening("Tables", "the row classes in `schemas/` and the views' header comments"));
        page.append("Unknown is NULL, never 0, and units are in the names. [Queries](queries.md) says how to ask.\n");
        page.append("`jitlake schema [TABLE]` prints the same.\n");
        List<Relation> relations = Schema.all();
        for (Relation table :
                relations.stream().filter(relation -> !relation.isView()).toList()) {
            page.append("\n## " + code(table.name()) + "\n\n" + table.about() + "\n\n");
            page.append(heading("Column", "Type", "Can be NULL", "Meaning"));
            for (Field field : table.fields()) {
                page.append(row(code(field.name()), field.type(), field.nullable() ? "yes" : "", field.meaning()));
            }
        }
        page.append("\n## Views\n");
        relations.stream().filter(Relation::isView).forEach(view -> describe(view, page));
        check("tables.md", page.toString());
    }

    private static void describe(Relation view, StringBuilder page) {
        page.append("\n### " + code(view.name()) + "\n\n" + view.about() + "\n");
        if (!view.own().isEmpty()) {
            page.append('\n').append(heading("Column", "Type", "Meaning"));
        }
        for (Field field : view.own()) {
            assertThat(field.meaning())
                    .as("views/%s.sql needs a line '-- column: %s -- MEANING'", view.name(), field.name())
                    .isNotBlank();
            page.append(row(code(field.name()), field.type(), field.meaning()));
        }
        view.inherited()
                .forEach((origin, names) -> page.append("\nFrom " + code(origin) + ": "
                        + names.stream().map(ReferenceTest::code).collect(joining(", ")) + ".\n"));
    }

    @Test
    void theJobReferenceIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(opening("Jobs", "the jobs' header comments"));
        page.append("Run one with `jitlake run JOB [--param NAME=VALUE]... [--where KEY=VALUE]...`.\n")
                .append(
                        "[Queries](queries.md) has the rules that all their statistics obey, and how to write your own.\n\n")
                .append(heading("Job", "Question"));
        for (Job job : Jobs.builtIn()) {
            page.append(row("[" + code(job.name()) + "](#" + job.name() + ")", job.question()));
        }
        for (Job job : Jobs.builtIn()) {
            page.append("\n## " + job.name() + "\n\n" + (job.question() + "\n\n" + job.about()).strip() + "\n");
            if (!job.parameters().isEmpty()) {
                page.append('\n').append(heading("Parameter", "Takes", "Default", "Meaning"));
            }
            for (Parameter parameter : job.parameters()) {
                String standard = parameter.defaultValue();
                page.append(row(
                        code(parameter.name()),
                        parameter.type().replace("|", ", "),
                        standard == null ? "required" : standard,
                        parameter.meaning()));
            }
        }
        check("jobs.md", page.toString());
    }

    private static void check(String name, String expected) throws IOException {
        Path file = Path.of(System.getProperty("jitlake.home"), "docs", name);
        if (System.getProperty("regenerate") != null) {
            Files.writeString(file, expected);
        }
        assertThat(file).as("docs/%s is stale; run: %s", name, REGENERATE).hasContent(expected);
    }

    private static String opening(String title, String source) {
        return "<!-- Generated from " + source + ". Do not edit; run: " + REGENERATE + " -->\n\n# " + title + "\n\n";
    }

    private static String heading(String... names) {
        return row(names) + "|---".repeat(names.length) + "|\n";
    }

    private static String row(String... cells) {
        return "| " + String.join("\0", cells).replace("|", "\\|").replace("\0", " | ") + " |\n";
    }

    private static String code(String text) {
        return "`" + text + "`";
    }
}
