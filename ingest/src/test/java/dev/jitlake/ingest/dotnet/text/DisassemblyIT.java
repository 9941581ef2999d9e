package dev.jitlake.ingest.dotnet.text;

import static dev.jitlake.ingest.dotnet.text.RealTextIT.TOTALS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.dotnet.WithLake;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real JitDisasm listings. The expected figures are those of the same process's JitTimeLogCsv, added up with Python. */
@Tag("slow")
class DisassemblyIT extends WithLake {
    private static final String WITH_SUMMARY = Texts.real("listed-net10.disasm.txt");
    private static final String ALONE = WITH_SUMMARY.replaceAll("(?m)^ *[0-9]+: JIT compiled .*\n", "");
    private static final String CONSOLE = Texts.real("console-net10.disasm.txt");
    private static final String FILE = "SELECT format, status, message FROM files";

    private Path write(String text) {
        return Texts.write(folder.resolve("app.txt"), text);
    }

    @Test
    void theHeadersGiveTiersSizesAndInlineCounts() {
        lake.ingest(write(ALONE));

        assertThat(lake.row(TOTALS)).isEqualTo("123|null|250|15479");
        assertThat(lake.row("SELECT count(tier), count(inline_count) FROM compilations"))
                .isEqualTo("123|123");
        assertThat(lake.row("SELECT tier_name, osr_offset, inline_count, code_bytes FROM compilations WHERE is_osr"))
                .isEqualTo("Tier1-OSR|238|188|3751");
        assertThat(lake.row(FILE)).isEqualTo("jit-disasm|ok|null");
    }

    @Test
    void eachProcessCountsOnceWithItsSummary() {
        lake.ingest(write(WITH_SUMMARY + WITH_SUMMARY));

        assertThat(lake.rows(TOTALS + " GROUP BY run_id")).containsExactly("123|5000|250|15479", "123|5000|250|15479");
    }

    @Test
    void aTraceGetsTheInlineCountsThatItLacks() {
        Fixtures.write(
                folder.resolve("app.nettrace"), Fixtures.unpack(Texts.REAL.resolve("listed-net10.nettrace.zst")));
        write(ALONE);
        lake.ingest(folder);

        assertThat(lake.row("SELECT instrumentation FROM runs")).isEqualTo("nettrace+jit-disasm");
        assertThat(lake.row("SELECT count(jit_time_ns), sum(inline_count), sum(code_bytes) FROM compilations"))
                .isEqualTo("123|250|15479");
    }

    @Test
    void aConsoleOfTwoProcessesIsCutShort() {
        lake.ingest(write(CONSOLE + CONSOLE.substring(0, CONSOLE.lastIndexOf("code 24") + "code 2".length())));

        assertThat(lake.rows(TOTALS + " GROUP BY run_id ORDER BY 1")).containsExactly("1|null|0|1745", "2|null|0|1769");
        assertThat(lake.rows("SELECT status FROM files WHERE member IS NOT NULL ORDER BY 1"))
                .containsExactly("ok", "partial");
    }

    @Test
    void listingsThatOverlapAreLeftOutAndABrokenCountIsUnknown() {
        String opening = "; Assembly listing for method A:%s() (Tier1)\n; No PGO data\n";
        String total = "G_M000_IG01:\n; Total bytes of code %d\n";
        lake.ingest(write(opening.formatted("Long") + opening.formatted("Short") + total.formatted(1)
                + opening.formatted("Next") + total.formatted(2) + total.formatted(3)
                + opening.formatted("Failed") + opening.formatted("Sound") + "; 0 inlihello\nnees with PGO data\n"
                + total.formatted(4)));

        assertThat(lake.row(TOTALS)).isEqualTo("1|null|null|4");
        assertThat(lake.row(FILE)).startsWith("jit-disasm|partial|left out 4 listings");
    }
}
