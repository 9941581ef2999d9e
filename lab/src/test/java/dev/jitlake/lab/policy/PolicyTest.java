package dev.jitlake.lab.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.lab.features.Feature;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is checked before any VM starts. */
class PolicyTest {
    private static final Path DOCS = Path.of(System.getProperty("jitlake.home"), "docs");
    private static final String ALWAYS = "SELECT site_id, true AS inline FROM sites";

    @TempDir
    Path folder;

    private Policy read(String name, String sql) throws IOException {
        return Policy.read(Files.writeString(folder.resolve(name), sql), folder.resolve("lake"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -- nothing                                                       | a policy is one query
            SELECT 1; SELECT site_id, true AS inline FROM sites              | a policy is one query
            SELECT site_id, true FROM sites                                  | has no column inline
            SELECT true AS inline FROM sites                                 | has no column site_id
            SELECT site_id, calee_bytes < 9 AS inline FROM sites             | callee_bytes
            SELECT site_id, true AS inline FROM inlines                      | a policy reads sites
            SELECT site_id, true AS inline FROM sites WHERE callee_bytes < 9 | it gives no row for
            SELECT site_id, true AS inline FROM sites, range(2)              | it gives two rows for
            SELECT site_id + 1 AS site_id, true AS inline FROM sites         | which is not in sites
            SELECT site_id, if(depth < 9, true, NULL) AS inline FROM sites   | inline is NULL for
            SELECT site_id, depth AS inline FROM sites                       | must be true or false
            """)
    void aMistakeIsNamedWithItsFile(String sql, String message) {
        assertThatThrownBy(() -> read("mine.sql", sql))
                .isInstanceOf(JitlakeException.class)
                .hasMessageStartingWith(folder.resolve("mine.sql") + ": ")
                .hasMessageContaining(message);
    }

    @Test
    void aQueryTouchesNoFile() throws IOException {
        Path written = folder.resolve("written.csv");
        Path table = Files.writeString(folder.resolve("table.csv"), "a\n1\n");
        assertThatThrownBy(() -> read("write.sql", "COPY sites TO '" + written + "'"))
                .hasMessageContaining("disabled");
        assertThatThrownBy(() -> read("read.sql", ALWAYS + ", read_csv('" + table + "')"))
                .hasMessageContaining("disabled");
        assertThat(written).doesNotExist();
    }

    @Test
    void aFileAsAnEditorSavesItGivesANameThatCanBeSelected() throws IOException {
        assertThat(read("my rule, 2.SQL", "\uFEFF-- Mine.\r\n" + ALWAYS + ";\r\n-- The end.").name)
                .isEqualTo("my_rule__2");
        assertThat(read("default.sql", ALWAYS).name).isEqualTo("default.sql");
    }

    @Test
    void theExamplesPassAndOnlyOneWantsALake() {
        Path examples = DOCS.resolve("policies");
        Path lake = folder.resolve("lake");
        assertThat(Policy.read(examples.resolve("recorded.sql"), lake).digest())
                .isNotEqualTo(Policy.read(examples.resolve("shrinking-threshold.sql"), lake)
                        .digest());
        assertThatThrownBy(() -> Policy.read(examples.resolve("no-growth.sql"), lake))
                .hasMessageContainingAll("no-growth.sql", "--lake", "--marginal");
        assertThat(lake).doesNotExist();
    }

    /** With {@code -Dregenerate} it rewrites the page's last table. */
    @Test
    void theManualExplainsEveryColumn() throws IOException {
        Path file = DOCS.resolve("policies.md");
        String head = "| Feature | Meaning |\n|---|---|\n";
        String page = Files.readString(file);
        String wanted = Stream.of(Feature.values())
                .map(feature -> "| `" + feature.column() + "` | " + feature.meaning() + " |\n")
                .collect(joining("", page.substring(0, page.indexOf(head)) + head, ""));
        if (System.getProperty("regenerate") != null) {
            Files.writeString(file, wanted);
        }
        assertThat(file).as("run this test with -Dregenerate").hasContent(wanted);
        assertThat(SiteView.types().keySet())
                .allSatisfy(
                        column -> assertThat(wanted).containsPattern(Pattern.compile("(?m)^\\|[^|]*`" + column + "`")));
    }
}
