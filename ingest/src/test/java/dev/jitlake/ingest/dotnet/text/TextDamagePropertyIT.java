package dev.jitlake.ingest.dotnet.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.dotnet.DotNet;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.InlineTrialRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.PhaseRow;
import dev.jitlake.schemas.Row;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Cuts and corrupts every kind of text. The readers are driven directly, so that no fault hides behind a rejection. */
class TextDamagePropertyIT {
    private static final int FILES = 9;
    private static final List<String> TEXTS = Stream.concat(
                    Stream.of("shapes-opt-net10.jittime.csv", "shapes-tiered-net10.summary.txt")
                            .map(Texts::real),
                    Stream.of(
                                    "sweep/limit-0.txt",
                                    "trees.txt",
                                    "tied.out.txt",
                                    "data-trees.txt",
                                    "forest.xml",
                                    "forest-2021.xml",
                                    "research.csv")
                            .map(Texts::synthetic))
            .toList();

    private static final Reading[] WHOLE = new Reading[FILES];

    @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
    void aCutTextHoldsNoFigureThatTheWholeDoesNot(@ForAll @IntRange(max = FILES - 1) int which, @ForAll long seed)
            throws IOException {
        String text = TEXTS.get(which);
        String cut = text.substring(0, new Random(seed).nextInt(1, text.length()));

        if (WHOLE[which] == null) {
            WHOLE[which] = read(text.getBytes(UTF_8));
        }
        Reading part = read(cut.getBytes(UTF_8));

        assertThat(part.rejection).isNull();
        assertThat(without(part.figures, WHOLE[which].figures)).isEmpty();
        String lastLine = cut.substring(cut.lastIndexOf('\n') + 1);
        boolean looksWhole = lastLine.isEmpty()
                || part.figures.size()
                        > read(cut.substring(0, cut.length() - lastLine.length())
                                        .getBytes(UTF_8))
                                .figures
                                .size();
        if (!part.figures.isEmpty() && !looksWhole && !lastLine.endsWith(">") && !lastLine.contains("\",")) {
            assertThat(part.partial).as(lastLine).isTrue();
        }
    }

    @Property(tries = 600, seed = "2", shrinking = ShrinkingMode.OFF)
    void corruptionNeverCrashesAndLeavesNoDanglingRow(@ForAll @IntRange(max = FILES - 1) int which, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        byte[] bytes =
                (TEXTS.get(which) + (random.nextBoolean() ? "" : TEXTS.get(random.nextInt(FILES)))).getBytes(UTF_8);
        for (int wounds = 1 + random.nextInt(4); wounds > 0; wounds--) {
            int length = 1 + random.nextInt(random.nextBoolean() ? 2 : 120);
            int at = random.nextInt(bytes.length - length);
            switch (random.nextInt(4)) {
                case 0 -> Arrays.fill(bytes, at, at + length, (byte) random.nextInt(256));
                case 1 -> Arrays.fill(bytes, at, at + length, (byte) "9,\"\n <>[]():-".charAt(random.nextInt(13)));
                case 2 -> System.arraycopy(bytes, random.nextInt(bytes.length - length), bytes, at, length);
                default -> System.arraycopy(bytes, at + length, bytes, at, bytes.length - at - length);
            }
        }

        Reading reading = read(bytes);

        assertThat(reading.rejection)
                .matches(cause -> cause == null || cause.matches("(?s)line [0-9]+: .+"), "names a line");
        assertThat(without(reading.used, reading.defined)).isEmpty();
    }

    /** AssertJ's {@code containsAll} takes quadratic time. */
    private static List<String> without(Set<String> some, Set<String> others) {
        return some.stream().filter(one -> !others.contains(one)).toList();
    }

    private static final class Reading {
        final Set<String> figures = new HashSet<>();
        final Set<String> defined = new HashSet<>();
        final Set<String> used = new HashSet<>();
        boolean partial;
        String rejection;
        int run;

        void add(Row row) {
            if (row instanceof CompilationRow compile) {
                assertThat(defined.add(run + " compile " + compile.compileId)).isTrue();
                used.add(run + " method " + compile.methodId);
                figure("code " + compile.compileId, compile.codeBytes);
                figure("il " + compile.compileId, compile.bytecodeBytes);
                figure("time " + compile.compileId, compile.jitTimeNs);
            } else if (row instanceof MethodRow method) {
                assertThat(defined.add(run + " method " + method.methodId)).isTrue();
            } else if (row instanceof InlineRow inline) {
                String site = "site " + inline.compileId + "/" + inline.ordinal;
                assertThat(defined.add(run + site)).isTrue();
                used.add(run + " compile " + inline.compileId);
                figure(site, inline.parentOrdinal + " " + inline.outcome + inline.reason + inline.callOffset);
                figure(site, inline.calleeBytes);
            } else if (row instanceof PhaseRow phase) {
                used.add(run + " compile " + phase.compileId);
                figure(phase.phase + phase.compileId, phase.cycles);
            } else if (row instanceof InlineTrialRow trial) {
                String key = (trial.benchmark == null ? trial.compileId : trial.benchmark + trial.rootToken) + "/"
                        + trial.version;
                figure(key, trial.sizeDeltaBytes);
                trial.features.forEach((name, value) -> figure(key + name, value));
                if (trial.inlineOrdinal != null) {
                    used.add(run + "site " + trial.compileId + "/" + trial.inlineOrdinal);
                }
            }
        }

        private void figure(String name, Object value) {
            if (value != null) {
                figures.add(name + "=" + value);
            }
        }
    }

    private static Reading read(byte[] bytes) throws IOException {
        Source source =
                new Source("damaged", null, bytes.length, 0, Setting.NONE, () -> new ByteArrayInputStream(bytes));
        Reading reading = new Reading();
        try (DotNet family = new DotNet()) {
            for (Probe probe : family.probe(source, Arrays.copyOf(bytes, Math.min(bytes.length, 8192)))) {
                Probe.Slice slice = probe.slice();
                Trace trace = new Trace(slice == null ? source : source.inside(slice.name(), slice.content()), probe);
                family.assemble(List.of(trace)).get(0).read(reading::add, Map.of());
                reading.partial |= trace.isPartial();
                reading.run++;
            }
        } catch (NothingCompleteException e) {
            reading.partial = true;
        } catch (CorruptTraceException e) {
            reading.rejection = e.getMessage();
        }
        return reading;
    }
}
