package dev.jitlake.ingest.openj9;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Cuts and corrupts the synthetic texts. */
class OpenJ9DamagePropertyTest {
    private static final List<String> TEXTS = Stream.of("local.vlog", "local.out", "client.txt", "server.txt")
            .map(Reading::fixture)
            .toList();

    @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
    void aCutTextHoldsNoFigureThatTheWholeDoesNot(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String text = TEXTS.get(random.nextInt(3));
        String cut = text.substring(0, random.nextInt(1, text.length()));
        Reading whole = Reading.of(text);

        for (Reading part : Reading.allOf(cut.getBytes(UTF_8))) {
            assertThat(whole.compilations())
                    .containsAll(part.compilations().stream()
                            .filter(row -> !row.startsWith("UNFINISHED"))
                            .toList());
            assertThat(whole.counters())
                    .containsAll(part.counters().stream()
                            .filter(row -> !row.matches("(unknown_lines|jitserver_messages_total)=.*"))
                            .toList());
            boolean splitsAWord =
                    cut.matches("(?s).*\\w") && text.substring(cut.length()).matches("(?s)\\w.*");
            assertThat(part.trace().isPartial() || !splitsAWord).as(cut).isTrue();
        }
    }

    @Property(tries = 400, seed = "2", shrinking = ShrinkingMode.OFF)
    void corruptionNeverCrashesAndLeavesNoDanglingRow(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(TEXTS.get(random.nextInt(TEXTS.size())));
        List<String> noise = List.of("", "\n", " ", "(", ")", ".", "-1", "=", "#", "99999999999999999999", "\0");
        for (int edits = random.nextInt(1, 12); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(8), noise.get(random.nextInt(noise.size())));
        }
        List<Reading> readings;
        try {
            readings = Reading.allOf(text.toString().getBytes(UTF_8));
        } catch (CorruptTraceException | NothingCompleteException e) {
            assertThat(e.getMessage()).containsAnyOf("would count twice", "no whole line");
            return;
        }
        for (Reading reading : readings) {
            List<Long> methods = reading.rows(MethodRow.class).stream()
                    .map(row -> row.methodId)
                    .toList();
            List<CompilationRow> compilations = reading.rows(CompilationRow.class);
            assertThat(methods).doesNotHaveDuplicates();
            assertThat(compilations).allMatch(row -> methods.contains(row.methodId));
            assertThat(reading.rows(InlineRow.class))
                    .allMatch(row -> methods.contains(row.calleeId)
                            && row.compileId <= compilations.size()
                            && (row.parentOrdinal == null || row.parentOrdinal < row.ordinal));
        }
    }
}
