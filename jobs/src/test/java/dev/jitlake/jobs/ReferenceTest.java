package dev.jitlake.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Generates the table and job references, and fails when the committed ones differ. */
class ReferenceTest {
    private static final String REGENERATE = "mvn -q -Dquick test -pl jobs -am -Dtest=ReferenceTest -Dregenerate";

    @Test
    void theTableReferenceIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(opening("Tables", "the row classes in `schemas/`"));
        page.append("Unknown is NULL, never 0, and units are in the names. [Queries](queries.md) says how to ask.\n");
        for (Table table : Table.values()) {
            page.append("\n## `" + table.sqlName() + "`\n\nOne row per " + table.grain() + ".\n\n");
            page.append(heading("Column", "Type", "Can be NULL", "Meaning"));
            for (Column column : table.columns()) {
                page.append(row(
                        code(column.name()), column.type().sql(), column.nullable() ? "yes" : "", column.meaning()));
            }
        }
        page.append("\n## Views\n\n").append(heading("View", "Holds"));
        page.append(
                row(
                        code("reasons"),
                        "The known inline reasons: `compiler`, `reason`, `reason_class`, and the `flag` that governs it, if any."));
        for (String view : Views.NAMES) {
            page.append(row(
                    code(view),
                    Views.textOf(view)
                            .lines()
                            .takeWhile(line -> line.startsWith("--"))
                            .map(line -> line.substring(2).strip())
                            .collect(joining(" "))));
        }
        check("tables.md", page.toString());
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
