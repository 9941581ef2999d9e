package dev.jitlake.ingest.openj9;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.RunRow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the reader gives for one process, without a lake. */
record Reading(Trace trace, RunRow run, List<Row> rows) {
    /** A file of {@code fixtures/openj9}, all of which are synthetic. */
    static String fixture(String name) {
        try {
            return Files.readString(Fixtures.HOME.resolve("fixtures/openj9").resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Reading of(String text) throws IOException {
        List<Reading> all = allOf(text.getBytes(UTF_8));
        if (all.size() != 1) {
            throw new AssertionError(all.size() + " processes");
        }
        return all.get(0);
    }

    static List<Reading> allOf(byte[] bytes) throws IOException {
        Source file = new Source("/a/jit", null, bytes.length, 0, Setting.NONE, () -> new ByteArrayInputStream(bytes));
        List<Reading> readings = new ArrayList<>();
        try (OpenJ9 reader = new OpenJ9()) {
            for (Probe probe : reader.probe(file, new byte[0])) {
                Probe.Slice slice = probe.slice();
                Trace trace = new Trace(slice == null ? file : file.inside(slice.name(), slice.content()), probe);
                List<Row> rows = new ArrayList<>();
                RunRow run = reader.assemble(List.of(trace)).get(0).read(row -> rows.add(kept(row)), Map.of());
                trace.hash();
                readings.add(new Reading(trace, run, rows));
            }
        }
        return readings;
    }

    /** A tree fills one row again for each of its sites. */
    private static Row kept(Row row) {
        if (!(row instanceof InlineRow site)) {
            return row;
        }
        InlineRow copy = new InlineRow(site.outcome);
        try {
            for (Field column : InlineRow.class.getFields()) {
                column.set(copy, column.get(site));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return copy;
    }

    <T extends Row> List<T> rows(Class<T> type) {
        return rows.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** As in {@code OK warm 4000000 500}: status, level, time and size. */
    List<String> compilations() {
        return rows(CompilationRow.class).stream()
                .map(row -> row.status + " " + row.tierName + " " + row.jitTimeNs + " " + row.codeBytes)
                .toList();
    }

    List<String> counters() {
        return rows(CounterRow.class).stream()
                .map(row -> row.name + (row.key == null ? "" : "/" + row.key) + "=" + row.value)
                .toList();
    }
}
