package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.jitlake.schemas.FileStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as users save it reads like the clean one. */
class PackagingIT {
    private static final byte[] LOG = Fixtures.bytes("zoo-8.log");
    private static final byte[] JFR = Fixtures.bytes("zoo-8.jfr");
    private static List<String> clean;

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeAll
    static void readTheCleanFiles(@TempDir Path lakeFolder) {
        TestLake reference = new TestLake(lakeFolder);
        reference.ingest(Fixtures.path("zoo-8.log"), Fixtures.path("zoo-8.jfr"));
        clean = reference.digest();
    }

    @BeforeEach
    void newLake() {
        lake = new TestLake(folder.resolve("läke it's"));
    }

    private static byte[] zip(Map<String, byte[]> members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> member : new TreeMap<>(members).entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(Map<String, byte[]> members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> member : new TreeMap<>(members).entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(member.getKey());
                entry.setSize(member.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(member.getValue());
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void crlfAByteOrderMarkOddPathsAndATurkishLocale() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            Fixtures.write(
                    folder.resolve("größe İ/a log"),
                    "\u00EF\u00BB\u00BF" + new String(LOG, ISO_8859_1).replace("\n", "\r\n"));
            Fixtures.write(folder.resolve("größe İ/a recording.txt"), Fixtures.gzip(JFR));
            lake.ingest(folder.resolve("größe İ"));
            assertThat(lake.ingest(folder.resolve("größe İ")).unchanged()).hasSize(2);
        } finally {
            Locale.setDefault(before);
        }
        assertThat(lake.digest()).isEqualTo(clean);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nestedArchives(boolean onCluster) throws IOException {
        lake.on(onCluster ? new CopyingCluster(1) : null);
        byte[] inner = zip(Map.of("x/zoo.jfr.gz", Fixtures.gzip(JFR)));
        Path archive = Fixtures.write(
                folder.resolve("all.tgz"),
                Fixtures.gzip(tar(Map.of("./zoo.log", LOG, "inner.zip", inner, "README", new byte[] {'x'}))));

        lake.ingest(archive);

        assertThat(lake.digest()).isEqualTo(clean);
        assertThat(lake.rows("SELECT member, status FROM files WHERE format IS DISTINCT FROM 'container' ORDER BY 1"))
                .containsExactly("README|skipped", "inner.zip!/x/zoo.jfr.gz|ok", "zoo.log|ok");
        assertThat(lake.ingest(archive).files()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPartnerInAnEarlierArchiveIsFoundAgain(boolean onCluster) throws IOException {
        lake.on(onCluster ? new CopyingCluster(1) : null);
        lake.ingest(Fixtures.write(folder.resolve("logs.zip"), zip(Map.of("zoo.log", LOG))));
        lake.ingest(Fixtures.write(folder.resolve("zoo.jfr"), JFR));

        assertThat(lake.digest()).isEqualTo(clean);
    }

    @Test
    void foldersAndManifestsInsideAnArchiveGiveLabels() throws IOException {
        lake.ingest(Fixtures.write(
                folder.resolve("a.zip"),
                zip(Map.of(
                        "k=v/zoo.log",
                        LOG,
                        "k=v/jitlake-manifest.json",
                        "{\"labels\": {\"m\": \"n\"}}".getBytes(UTF_8)))));

        assertThat(lake.row("SELECT labels FROM runs")).isEqualTo("{k=v, m=n}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zst", "zip", "tar", "tar.gz"})
    void aCutPackageKeepsItsCompleteCompilations(String kind) throws IOException {
        byte[] packed = switch (kind) {
            case "gz" -> Fixtures.gzip(LOG);
            case "zst" -> Files.readAllBytes(Fixtures.path("zoo-8.log"));
            case "zip" -> zip(Map.of("zoo.log", LOG));
            case "tar" -> tar(Map.of("zoo.log", LOG));
            default -> Fixtures.gzip(tar(Map.of("zoo.log", LOG)));
        };

        IngestSummary summary =
                lake.ingest(Fixtures.write(folder.resolve("cut"), Arrays.copyOf(packed, packed.length * 3 / 4)));

        assertThat(summary.files()).isNotEmpty().allMatch(file -> file.status() == FileStatus.PARTIAL);
        assertThat(
                        lake.row(
                                "SELECT complete, (SELECT count(code_bytes) BETWEEN 1 AND 227 FROM compilations WHERE status = 'ok') FROM runs"))
                .isEqualTo("false|true");
    }

    @Test
    void aWrongChecksumRejectsTheFileAfterAllItsRowsWereRead() throws IOException {
        byte[] gzip = Fixtures.gzip(LOG);
        gzip[gzip.length - 6] ^= 1;
        byte[] zip = zip(Map.of("zoo.log", LOG));
        zip[new String(zip, ISO_8859_1).lastIndexOf("PK\7\10") + 4] ^= 1;

        IngestSummary summary =
                lake.ingest(Fixtures.write(folder.resolve("a.gz"), gzip), Fixtures.write(folder.resolve("b.zip"), zip));

        assertThat(summary.count(FileStatus.REJECTED)).isEqualTo(2);
        assertThat(lake.digest()).allMatch(table -> table.endsWith("|0|null"));
    }

    @Test
    void nestingAndExpansionHaveLimits() throws IOException {
        byte[] nested = LOG;
        for (int level = 0; level < 5; level++) {
            nested = zip(Map.of("z", nested));
        }
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(bomb)) {
            out.write(LOG, 0, new String(LOG, ISO_8859_1).indexOf("<tty>\n") + 6);
            byte[] lines = ("x".repeat(1023) + "\n").repeat(1024).getBytes(UTF_8);
            for (int megabyte = 0; megabyte < 300; megabyte++) {
                out.write(lines);
            }
        }

        IngestSummary summary = lake.ingest(
                Fixtures.write(folder.resolve("a"), nested), Fixtures.write(folder.resolve("b"), bomb.toByteArray()));

        assertThat(summary.files()).allMatch(file -> file.status() == FileStatus.REJECTED);
        assertThat(summary.files().get(0).message()).contains("nested more than 4 deep");
        assertThat(summary.files().get(1).message()).contains("over 500 times its size");
    }
}
