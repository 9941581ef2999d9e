package dev.jitlake.ingest.benchmark.bdn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Recognises an export by its content, and reads it. */
final class Exports {
    /** How much other output may stand before a log. A JIT can print megabytes while the benchmarks are built. */
    private static final long MAX_LEAD_BYTES = 16 << 20;

    /** The same before the first table, which takes longer to look for. */
    private static final long MAX_TABLE_LEAD_BYTES = 1 << 20;

    /** An export, and the first line of its share of the file. */
    record Found(Export export, long firstLine) {}

    private Exports() {}

    /** The first few kilobytes of a file as text. */
    static String startOf(byte[] head) throws IOException {
        return IOUtils.toString(Lines.decode(new ByteArrayInputStream(head)));
    }

    /** One export for a log or JSON, one for each table of any other text, and none for a file of another kind. */
    static List<Found> read(Content content, boolean isJson) throws IOException {
        if (isJson) {
            return List.of(new Found(JsonReport.read(content), 1));
        }
        Text text = new Text(content);
        Grids grids = new Grids(text);
        String before = "";
        for (String line = next(text, grids); line != null; line = next(text, grids)) {
            if (ConsoleLog.beginsAt(before, line)) {
                return List.of(new Found(ConsoleLog.read(before, line, text), 1));
            }
            if (text.bytesRead() <= MAX_TABLE_LEAD_BYTES || !grids.found().isEmpty()) {
                grids.add(line);
            }
            before = line.isBlank() ? before : line;
        }
        List<Found> tables = new ArrayList<>();
        for (Grid grid : grids.found()) {
            Export export =
                    SummaryTable.fits(grid) ? SummaryTable.read(grid, text) : MeasurementsTable.read(grid, text);
            tables.add(new Found(export, grid.firstLine));
        }
        return tables;
    }

    /** Until a table is found, the faults of a file are for its own reader to name. */
    private static @Nullable String next(Text text, Grids grids) throws IOException {
        boolean isOurs = !grids.found().isEmpty();
        try {
            return isOurs || text.bytesRead() <= MAX_LEAD_BYTES ? text.next() : null;
        } catch (CorruptTraceException e) {
            if (isOurs || e.mayPass()) {
                throw e;
            }
            return null;
        }
    }

    /** The lines of a file from one up to another. */
    static InputStream share(Source source, long firstLine, long nextLine) throws IOException {
        StringBuilder share = new StringBuilder();
        try (Content content = source.open()) {
            Text text = new Text(content);
            for (String line = text.next(); line != null && text.number() < nextLine; line = text.next()) {
                if (text.number() >= firstLine) {
                    share.append(line).append(text.isTerminated() ? "\n" : "");
                }
            }
        }
        return new ByteArrayInputStream(share.toString().getBytes(UTF_8));
    }
}
