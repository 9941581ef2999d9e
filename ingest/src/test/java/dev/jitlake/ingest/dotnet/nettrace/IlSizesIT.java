package dev.jitlake.ingest.dotnet.nettrace;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.dotnet.WithLake;
import dev.jitlake.ingest.dotnet.metadata.Assembly;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class IlSizesIT extends WithLake {
    private static final Path SHAPES = Traces.SIZES.resolve("Shapes.dll");
    private static final String SIZES_OF = """
            SELECT DISTINCT callee_bytes, callee_bytes_source FROM inlines i
            JOIN methods m ON m.run_id = i.run_id AND m.method_id = callee_id WHERE full_name = 'Shapes.P::""";

    /** Written with System.Reflection.Metadata. */
    private static final List<String> TABLE =
            new String(Fixtures.unpack(Traces.sizes(10)), UTF_8).lines().toList();

    private static String shapesTable() {
        return TABLE.stream()
                .filter(line -> line.startsWith("module\t") || line.startsWith("Shapes.dll\t"))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private void put(String trace, String table) {
        Fixtures.write(folder.resolve("app.nettrace"), Traces.bytes(trace));
        Fixtures.write(folder.resolve("il-sizes.tsv"), table.getBytes(UTF_8));
    }

    private List<String> sizesOf(String method) {
        return lake.rows(SIZES_OF + method + "'");
    }

    private String message() {
        return lake.row("SELECT message FROM files WHERE format = 'nettrace'");
    }

    @Test
    void anAssemblyReadsAsMicrosoftsLibraryReadsIt() throws IOException {
        Assembly assembly = Assembly.read(SHAPES);
        List<String[]> rows =
                shapesTable().lines().skip(1).map(line -> line.split("\t")).toList();

        assertThat(rows).hasSize(38).allSatisfy(row -> {
            int token = Integer.parseInt(row[1], 16);
            assertThat(assembly.method(token))
                    .extracting(MethodDef::type, MethodDef::name, MethodDef::ilBytes, MethodDef::implFlags)
                    .containsExactly(row[5], row[6], Integer.parseInt(row[2]), Integer.parseInt(row[3], 16));
        });
    }

    @Test
    void aDamagedAssemblyIsRefusedOrAnswers() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 400; round++) {
            byte[] bytes = Files.readAllBytes(SHAPES);
            for (int wounds = 0; wounds < 8; wounds++) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            Path file = Fixtures.write(folder.resolve("Shapes.dll"), bytes);
            try {
                Assembly assembly = Assembly.read(file);
                for (MethodDef method : assembly.methodsOf("Shapes.P", "Over")) {
                    assertThat(assembly.signature(method)).matches(text -> text == null || text.endsWith(")"));
                }
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("damaged");
                refused++;
            }
        }
        assertThat(refused).isBetween(40, 399);
    }

    @Test
    void sizesThatArriveLaterReplaceTheRun() {
        Fixtures.write(folder.resolve("app.nettrace"), Traces.bytes("shapes-opt-net10"));
        lake.ingest(folder);
        List<String> ids = lake.rows("SELECT site_id, callee_id FROM inlines ORDER BY compile_id, ordinal");
        assertThat(lake.row("SELECT count(callee_bytes) FROM inlines")).isEqualTo("0");
        assertThat(message()).contains("--assemblies");

        Fixtures.write(
                folder.resolve("il-sizes.tsv"),
                shapesTable().replace("\n", "\r\n").getBytes(UTF_16));
        lake.ingest(folder);

        assertThat(sizesOf("Mid")).containsExactly("16|table:token");
        assertThat(sizesOf("Big")).containsExactly("188|table:signature");
        assertThat(lake.rows("SELECT site_id, callee_id FROM inlines ORDER BY compile_id, ordinal"))
                .isEqualTo(ids);
        String written = lake.row("SELECT ingested_at FROM runs");
        lake.ingest(folder);
        assertThat(lake.row("SELECT ingested_at FROM runs")).isEqualTo(written);
    }

    @Test
    void overloadsThatATableCannotTellApartHaveNoSize() {
        Fixtures.write(folder.resolve("il-sizes.tsv"), """
                module\ttoken\til_size\tparam_count\ttype\tname
                App.dll\t06000001\t10\t0\tApp\tMain
                App.dll\t06000002\t20\t1\tApp\tOver
                App.dll\t06000003\t30\t1\tApp\tOver
                App.dll\t06000004\t40\t2\tApp\tOver
                """);
        SyntheticTrace trace = new SyntheticTrace().module(1, "App.dll").start(1, "App::Main", 10);
        trace.refused("App::Main", "App::Over void  (int32)", "unprofitable inline");
        trace.refused("App::Main", "App::Over void  (class Pair`2<int32,int32>,int32[,])", "unprofitable inline");
        Fixtures.write(folder.resolve("app.nettrace"), trace.end(1, "App::Main").bytes());

        lake.ingest(folder);

        assertThat(lake.rows("SELECT callee_bytes, callee_bytes_source FROM inlines ORDER BY ordinal"))
                .containsExactly("null|null", "40|table:name");
    }

    /** A method of 14 bytes with one type parameter calls a large one of the same name and signature with two. */
    @Test
    void genericOverloadsThatLookAlikeHaveASizeOnlyByToken() {
        lake.ingest(
                IngestOptions.defaults().withIlSizes(List.of(Traces.sizes(10))), Traces.path("bulk-uri-net10-default"));

        assertThat(lake.rows("""
                SELECT DISTINCT outcome, callee_bytes IS NULL FROM inlines JOIN methods ON method_id = callee_id
                WHERE full_name = 'System.SpanHelpers::IndexOfAnyValueType'""")).containsExactlyInAnyOrder("inlined|false", "refused|true");
    }

    @Test
    void aTableOfAnotherBuildIsLeftOut() {
        put("shapes-opt-net10", shapesTable().replace("\t188\t", "\t190\t"));

        lake.ingest(folder);

        assertThat(sizesOf("Mid")).containsExactly("null|null");
        assertThat(message()).contains("another build of Shapes.dll");
    }

    @Test
    void ofSeveralRuntimesTablesEachTraceTakesItsOwn() {
        String coreLibrary = """
                SELECT runtime_version, count(callee_bytes) > 0 FROM inlines i JOIN runs USING (run_id)
                JOIN methods m ON m.run_id = i.run_id AND m.method_id = callee_id
                WHERE namespace LIKE 'System%' GROUP BY 1 ORDER BY 1""";

        lake.ingest(
                IngestOptions.defaults().withIlSizes(List.of(Traces.sizes(8), Traces.sizes(10))),
                Traces.path("shapes-opt-net10"),
                Traces.path("shapes-tiered-net6"));

        assertThat(lake.rows(coreLibrary)).containsExactly("10.0.12|true", "6.0.36|false");
        assertThat(lake.row("SELECT sum(callee_bytes) FROM inlines JOIN runs USING (run_id)"
                        + " WHERE callee_bytes_source = 'table:token'"))
                .isEqualTo("5137");
    }

    @Test
    void theTableThatCaptureWritesServesWithoutTheAssembly() throws IOException {
        Path copy = Fixtures.write(folder.resolveSibling("bin").resolve("Shapes.dll"), Files.readAllBytes(SHAPES));
        SyntheticTrace trace = new SyntheticTrace().module(1, copy.toString()).module(2, "/gone/Gone.dll");
        trace.start(0xD, "Shapes.P::Tree int32  (int32)", 21);
        trace.refused("Shapes.P::Tree int32  (int32)", "Shapes.P::Over int64  (int64)", "unprofitable inline");
        Path file = Fixtures.write(folder.resolve("app.nettrace"), trace.bytes());
        List<String> warnings = new ArrayList<>();

        SizeTableWriter.write(file, folder.resolve("il-sizes.tsv"), warnings::add);
        Files.delete(copy);
        lake.ingest(folder);

        assertThat(sizesOf("Over")).containsExactly("8|table:signature");
        assertThat(warnings).singleElement().asString().startsWith("/gone/Gone.dll: no IL sizes");
    }

    @Test
    void aBadTableIsNamedAndCostsOnlyTheSizes() {
        put("shapes-opt-net10", shapesTable().replace("\t188\t", "\tlarge\t"));
        Path table = folder.resolve("il-sizes.tsv");

        assertThatThrownBy(() -> lake.ingest(IngestOptions.defaults().withIlSizes(List.of(table)), folder))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("il-sizes.tsv", "line ", "not a number");
        assertThatThrownBy(() -> lake.ingest(IngestOptions.defaults().withAssemblies(List.of(table)), folder))
                .isInstanceOf(UsageException.class);
        lake.ingest(folder);

        assertThat(lake.rows("SELECT status FROM files ORDER BY path")).containsExactly("ok", "rejected");
        assertThat(lake.row("SELECT count(*), count(callee_bytes) FROM inlines"))
                .isEqualTo("239|0");
    }
}
