package dev.jitlake.ingest.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run says what it lacks: chunks of its recording, or the compilations for which the code cache had no room. */
class LossIT {
    private static final String JFC = Fixtures.HOME.resolve("datasets/jit.jfc").toString();
    private static final String OUTCOME = "SELECT complete, status, message FROM runs JOIN files USING (run_id)";

    /** Each start of a recording ends a chunk. That of {@code late} is also where the capped one's chunks begin. */
    private static final String ROTATE = """
            import java.nio.file.Path;
            import jdk.jfr.*;
            class Rotate {
                public static void main(String[] arguments) throws Exception {
                    Configuration settings = Configuration.create(Path.of(arguments[0]));
                    Recording capped = new Recording(settings);
                    capped.start();
                    Thread.sleep(50);
                    Recording late = new Recording(settings);
                    late.setDestination(Path.of("late.jfr"));
                    late.start();
                    late.stop();
                    capped.setMaxSize(1);
                    capped.setDestination(Path.of("capped.jfr"));
                }
            }""";

    @TempDir
    Path folder;

    private TestLake lakeOf(String file) {
        TestLake lake = new TestLake(folder.resolve(file + "-lake"));
        lake.ingest(folder.resolve(file));
        return lake;
    }

    private static List<byte[]> chunksOf(byte[] recording) {
        List<byte[]> chunks = new ArrayList<>();
        for (int at = 0, size; at < recording.length; at += size) {
            size = (int) ByteBuffer.wrap(recording).getLong(at + 8);
            chunks.add(Arrays.copyOfRange(recording, at, at + size));
        }
        return chunks;
    }

    private TestLake lakeOf(List<byte[]> chunks, int... kept) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        Arrays.stream(kept).forEach(at -> joined.writeBytes(chunks.get(at)));
        String name = Arrays.toString(kept).replaceAll("\\D", "") + ".jfr";
        Fixtures.write(folder.resolve(name), joined.toByteArray());
        return lakeOf(name);
    }

    @Test
    void aMissingChunkIsMeasuredByItsNeighbours() {
        List<byte[]> chunks = chunksOf(Fixtures.bytes("javac-25.jfr"));
        TestLake holed = lakeOf(chunks, 0, 2, 3);

        assertThat(holed.row(OUTCOME)).startsWith("false|partial|chunks are missing for ");
        assertThat(holed.row("SELECT value FROM counters WHERE name = 'jfr_missing_ns'"))
                .isEqualTo(String.valueOf(ByteBuffer.wrap(chunks.get(1)).getLong(40)));
    }

    @Test
    void aMissingStartOrEndShowsWithoutAnyEventAboutTheRecording() {
        List<byte[]> chunks = chunksOf(Fixtures.bytes("javac-25.jfr"));

        assertThat(lakeOf(chunks, 3).row(OUTCOME)).startsWith("false|partial|the VM's earlier chunks are missing");
        assertThat(lakeOf(chunks, 1).row(OUTCOME)).startsWith("false|partial|the VM's earlier chunks are missing");
        assertThat(lakeOf(chunks, 0).row(OUTCOME)).startsWith("true|ok|the VM ran on after the last chunk");
    }

    @Test
    void aDroppedStartIsToldFromALateOne() throws Exception {
        Path source = Fixtures.write(folder.resolve("Rotate.java"), ROTATE);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
                .isZero();
        Fixtures.java(folder, "-XX:TieredStopAtLevel=1", "-cp", ".", "Rotate", JFC);

        assertThat(chunksOf(Files.readAllBytes(folder.resolve("capped.jfr")))).hasSizeLessThan(3);
        assertThat(lakeOf("capped.jfr").row(OUTCOME))
                .matches(
                        "false\\|partial\\|the recording's first [0-9.]+ s( or more)? are missing; it has .*maxsize=0.*");
        assertThat(lakeOf("late.jfr").row(OUTCOME)).startsWith("true|ok|the recording was started ");
    }

    /** These are recorded, since a VM whose code cache fills often dies of it. */
    @Test
    void everyFormatOfHotSpotTellsOfAFullCodeCache() {
        for (String format : List.of("log", "jfr", "txt")) {
            Fixtures.write(folder.resolve("full." + format), Fixtures.bytes("../hotspot-full/full-17." + format));
        }
        Fixtures.write(folder.resolve("roomy.log"), Fixtures.bytes("c1only-17.log"));

        String full = "SELECT count(*) FROM counters WHERE name = 'code_cache_full' AND value > 0";
        assertThat(List.of("full.log", "full.jfr", "full.txt", "roomy.log"))
                .map(file -> lakeOf(file).row(full))
                .containsExactly("1", "1", "1", "0");
    }

    @Test
    void openJ9TellsOfFullCaches() throws Exception {
        String synthetic = Files.readString(Fixtures.HOME.resolve("fixtures/openj9/local.vlog"))
                + "\n#PERF:  t=  9000 <WARNING: JIT CACHES FULL> Disable further compilation\n";
        Fixtures.write(folder.resolve("full.vlog"), synthetic);

        assertThat(lakeOf("full.vlog").row("SELECT value FROM counters WHERE name = 'code_cache_full'"))
                .isEqualTo("1");
    }
}
