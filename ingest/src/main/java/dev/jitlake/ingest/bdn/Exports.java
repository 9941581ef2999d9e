package dev.jitlake.ingest.bdn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises an export by its content, and reads it. */
final class Exports {
    /** How much other output may stand before a log. A JIT can print megabytes while the benchmarks are built. */
    private static final long MAX_LEAD_BYTES = 16 << 20;

    /** The same before the first table, which takes longer to look for. */
    private static final long MAX_TABLE_LEAD_BYTES = 1 << 20;

    private Exports() {}

    /** One export for a log or JSON, one for each table of any other text, and none for a file of another kind. */
    static List<Export> read(Content content, boolean isJson) throws IOException {
        if (isJson) {
            return List.of(JsonReport.read(content));
        }
        ExportLines lines = new ExportLines(content);
        TableFinder finder = new TableFinder(lines);
        String before = "";
        for (String line = next(lines, finder); line != null; line = next(lines, finder)) {
            if (ConsoleLog.beginsAt(before, line)) {
                return List.of(ConsoleLog.read(before, line, lines));
            }
            if (lines.bytesRead() <= MAX_TABLE_LEAD_BYTES || !finder.found().isEmpty()) {
                finder.add(line);
            }
            before = line.isBlank() ? before : line;
        }
        List<Export> tables = new ArrayList<>();
        for (Table table : finder.found()) {
            Export export =
                    SummaryTable.fits(table) ? SummaryTable.read(table, lines) : MeasurementsTable.read(table, lines);
            export.firstLine = table.firstLine;
            tables.add(export);
        }
        return tables;
    }

    /** Until a table is found, the faults of a file are for its own reader to name. */
    private static @Nullable String next(ExportLines lines, TableFinder finder) throws IOException {
        boolean isOurs = !finder.found().isEmpty();
        try {
            return isOurs || lines.bytesRead() <= MAX_LEAD_BYTES ? lines.next() : null;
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
            ExportLines lines = new ExportLines(content);
            for (String line = lines.next(); line != null && lines.number() < nextLine; line = lines.next()) {
                if (lines.number() >= firstLine) {
                    share.append(line).append(lines.isTerminated() ? "\n" : "");
                }
            }
        }
        return new ByteArrayInputStream(share.toString().getBytes(UTF_8));
    }
}
