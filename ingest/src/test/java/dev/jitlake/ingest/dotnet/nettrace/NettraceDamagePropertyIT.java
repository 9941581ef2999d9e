package dev.jitlake.ingest.dotnet.nettrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.jitlake.ingest.dotnet.metadata.MetadataFiles;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Cuts and corrupts real traces. The reader is driven directly, so that no failure can hide behind a rejection. */
class NettraceDamagePropertyIT {
    private static final MetadataFiles METADATA = new MetadataFiles();
    private static final Setting SETTING =
            new Setting(Map.of(), List.of(), new Modules(List.of(), List.of(Traces.SIZES.toString()), List.of()));
    private static final List<byte[]> TRACES = Stream.of(
                    "shapes-opt-net10", "shapes-tiered-net10", "shapes-tiered-net8", "shapes-tiered-net6")
            .map(Traces::bytes)
            .toList();

    @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
    void aCutTraceKeepsCompilationsAsTheWholeOneHasThem(@ForAll @IntRange(max = 3) int which, @ForAll long seed) {
        byte[] whole = TRACES.get(which);
        Random random = new Random(seed);

        Reading cut = read(Arrays.copyOf(whole, random.nextInt(8, random.nextInt(8) == 0 ? 300 : whole.length)));

        assertThat(cut.rejection).isNull();
        assertThat(cut.partial).isTrue();
        assertThat(read(whole).compiled).containsAll(cut.compiled);
    }

    @Property(tries = 800, seed = "2", shrinking = ShrinkingMode.OFF)
    void corruptionNeverCrashesOrHangs(@ForAll @IntRange(max = 3) int which, @ForAll long seed) {
        byte[] bytes = TRACES.get(which).clone();
        Random random = new Random(seed);
        for (int wounds = 1 + random.nextInt(4); wounds > 0; wounds--) {
            int length = 1 + random.nextInt(random.nextBoolean() ? 2 : 400);
            int at = 32 + random.nextInt(random.nextInt(8) == 0 ? 500 : bytes.length - length - 32);
            switch (random.nextInt(5)) {
                case 0 -> System.arraycopy(bytes, at + length, bytes, at, bytes.length - at - length);
                case 1, 2 -> System.arraycopy(bytes, random.nextInt(bytes.length - length), bytes, at, length);
                default -> Arrays.fill(bytes, at, at + length, (byte) random.nextInt(256));
            }
        }

        assertThat(read(bytes).rejection)
                .matches(cause -> cause == null || cause.matches("byte [0-9]+: .+"), "names a position");
    }

    private static final class Reading {
        final List<String> compiled = new ArrayList<>();
        boolean partial;
        String rejection;
    }

    private static Reading read(byte[] bytes) {
        Source source = new Source("damaged", null, bytes.length, 0, SETTING, () -> new ByteArrayInputStream(bytes));
        return assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            Reading reading = new Reading();
            try {
                Probe probe = NettraceProbes.probe(source, Arrays.copyOf(bytes, Math.min(bytes.length, 8192)))
                        .get(0);
                Trace trace = new Trace(source, probe);
                new NettraceRun(trace, METADATA)
                        .read(
                                row -> {
                                    if (row instanceof CompilationRow compile && compile.status == CompileStatus.OK) {
                                        reading.compiled.add(
                                                compile.startedNs + " " + compile.jitTimeNs + " " + compile.codeBytes);
                                    }
                                },
                                Map.of());
                reading.partial = trace.isPartial();
            } catch (NothingCompleteException e) {
                reading.partial = true;
            } catch (CorruptTraceException e) {
                reading.rejection = e.getMessage();
            }
            return reading;
        });
    }
}
