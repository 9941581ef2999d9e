package dev.jitlake.ingest.hotspot.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.schemas.CodeCacheRow;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.Fate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Synthetic events, for the cases that no small real trace has. */
class CodeLifeTest {
    private static final long MS = 1_000_000;
    private static final long COMPILER = 7;
    private static final long MAIN = 1;

    private final RecorderRegime recorder = new RecorderRegime();
    private final CodeLife life = new CodeLife(recorder);

    private Code install(int id, String method, int tier, long atMs) {
        Code code = new Code(id, method, Code.METHOD_START, tier < 4 ? "c1" : "c2", tier, atMs * MS);
        life.installed(code, COMPILER);
        return code;
    }

    private @Nullable Fate fateOf(int id) {
        CompilationRow row = new CompilationRow(id, 0);
        row.status = CompileStatus.OK;
        life.fill(row);
        return row.fate;
    }

    @Test
    void aFailedDependencyExplainsOneEndAndNotATrapThatOnlyCounted() {
        install(1, "a", 4, 1);
        install(2, "b", 4, 1);
        life.trapped(1, "maybe_recompile", MAIN, 2 * MS);
        life.dependencyFailed(3 * MS);
        life.madeNotEntrant(1, null, MAIN, 3 * MS);
        life.madeNotEntrant(2, null, MAIN, 3 * MS);

        assertThat(List.of(1, 2)).map(this::fateOf).containsExactly(Fate.INVALIDATED, Fate.OTHER);
    }

    @Test
    void whatAnExperimentWithdrawsOrReplacesIsNotTheProgramsDoing() {
        install(1, "withdrawn", 4, 1);
        install(2, "replaced", 3, 1);
        install(3, "trapped", 4, 1);
        life.madeNotEntrant(1, "marked for deoptimization", MAIN, 2 * MS);
        life.requested(4, true);
        install(4, "replaced", 4, 3);
        life.madeNotEntrant(2, "not used", COMPILER, 3 * MS);
        life.madeNotEntrant(3, "uncommon trap", MAIN, 4 * MS);

        assertThat(List.of(1, 2, 3)).map(this::fateOf).containsExactly(Fate.TOOL, Fate.TOOL, Fate.TRAP);
    }

    @ParameterizedTest
    @CsvSource({"jdk.jfr.internal.TypeLibrary, TOOL", "com.acme.Agent, INVALIDATED"})
    void theEndOfAllCodeAtOnceIsTheRecordersOnlyIfOneStarted(String starting, Fate fate) {
        recorder.request(50, MAIN, JvmType.of(starting));
        life.requested(51, false);
        IntStream.range(0, 20).forEach(id -> install(id, "m" + id, 3, 1));
        IntStream.range(0, 20).forEach(id -> life.madeNotEntrant(id, null, 99, 2 * MS));

        assertThat(IntStream.range(0, 20).mapToObj(this::fateOf)).containsOnly(fate);
    }

    @Test
    void newCodeInThePlaceOfOldProvesThatItWasFreed() {
        life.placed(install(1, "a", 3, 1), 100, 50);
        life.placed(install(2, "b", 3, 1), 150, 50);
        life.placed(install(3, "c", 3, 1), 200, 50);
        life.placed(install(4, "d", 3, 2), 140, 60);

        assertThat(List.of(1, 2, 3, 4))
                .map(this::fateOf)
                .containsExactly(Fate.UNLOADED, Fate.UNLOADED, Fate.KEPT, Fate.KEPT);
    }

    @Test
    void aFrameRunsTheCodeOfItsTime() {
        Code first = install(1, "a", 3, 10);
        Code top = install(2, "a", 4, 20);
        life.madeNotEntrant(1, null, COMPILER, 20 * MS);
        life.madeNotEntrant(2, "uncommon trap", MAIN, 30 * MS);
        Code again = install(3, "a", 3, 40);

        assertThat(List.of(5, 15, 25, 35, 45))
                .map(ms -> life.running("a", ms * MS))
                .containsExactly(null, first, top, top, again);
    }

    @Test
    void aLongSeriesKeepsItsPeakAndItsFirstFullReadingInAnyOrder() {
        Random random = new Random(1);
        List<CodeCacheRow> all = new ArrayList<>();
        for (int ms = 0; ms < 20_000; ms++) {
            all.add(new CodeCacheRow(CacheReadings.ALL, ms * MS, ms == 777 ? 5 : 100 + random.nextInt(1000)));
            all.get(ms).isFull = ms >= 778 && ms < 900;
        }
        List<CodeCacheRow> kept = thinned(all);

        assertThat(kept)
                .hasSizeBetween(CacheReadings.MAX_READINGS / 2, CacheReadings.MAX_READINGS)
                .contains(all.get(777), all.get(778));
        Collections.shuffle(all, random);
        assertThat(thinned(all)).isEqualTo(kept);
    }

    private static List<CodeCacheRow> thinned(List<CodeCacheRow> all) {
        CacheReadings readings = new CacheReadings();
        all.forEach(readings::add);
        List<CodeCacheRow> kept = new ArrayList<>();
        readings.emit(Map.of(), row -> kept.add((CodeCacheRow) row));
        return kept;
    }
}
