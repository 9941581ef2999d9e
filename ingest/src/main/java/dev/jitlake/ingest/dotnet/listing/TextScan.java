package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over the text of one process, which hands each line to the listing that knows it. */
public final class TextScan {
    public final InlineData data;

    private final Summary summary;
    private final XmlTrees xml;
    private final Disassembly disassembly;
    private final List<ListingParser> parsers;
    private long entries;
    private long damagedLines;
    private @Nullable String firstDamage;
    private @Nullable String cutAt;
    private String end = "";

    private TextScan(Consumer<Entry> consumer) {
        Consumer<Entry> counted = entry -> {
            entries++;
            consumer.accept(entry);
        };
        data = new InlineData(counted);
        summary = new Summary(counted);
        xml = new XmlTrees(counted);
        disassembly = new Disassembly(counted);
        // The time log has a file to itself, so it takes every line that is left for a row.
        parsers = List.of(new TextTrees(counted), disassembly, summary, xml, data, new TimeLog(counted));
    }

    public static TextScan of(Content content, Consumer<Entry> consumer) throws IOException {
        try (content) {
            TextScan scan = new TextScan(consumer);
            scan.read(content);
            return scan;
        }
    }

    private void read(Content content) throws IOException {
        Lines lines = new Lines(content);
        for (String line = lines.next(); line != null; line = lines.next()) {
            boolean isTerminated = lines.isTerminated();
            try {
                // What a broken-off compressed stream ends in is cut for certain.
                boolean isKnown = (isTerminated || !content.cutShort())
                        && !line.isBlank()
                        && offer(Lines.plain(line), isTerminated);
                cutAt = isTerminated || isKnown ? null : lines.position();
            } catch (DamagedLineException e) {
                if (isTerminated) {
                    damage(lines, e);
                } else {
                    cutAt = lines.position();
                }
            }
        }
        end = lines.position();
        for (ListingParser parser : parsers) {
            try {
                parser.end(cutAt != null || content.cutShort());
            } catch (DamagedLineException e) {
                cutAt = end;
            }
        }
    }

    private boolean offer(String line, boolean isTerminated) throws DamagedLineException {
        for (ListingParser parser : parsers) {
            if (parser.accept(line, isTerminated)) {
                return true;
            }
        }
        return false;
    }

    private void damage(Lines lines, DamagedLineException cause) {
        if (damagedLines++ == 0) {
            firstDamage = lines.position() + ": " + cause.getMessage();
        }
    }

    /** Refuses a text that gives nothing. */
    public void requireEntry(Source source, String format) throws IOException {
        if (entries == 0 && firstDamage != null) {
            throw new CorruptTraceException(source, firstDamage + "; no row can be read");
        } else if (entries == 0) {
            throw new NothingCompleteException(format, end + ": the file ends before its first whole row");
        }
    }

    /** Notes on the file what was left out of it. */
    public void report(Trace trace) {
        if (firstDamage != null) {
            trace.partial(firstDamage + "; left out " + Trace.count(damagedLines, "damaged line") + " and kept "
                    + Trace.count(entries, "row"));
        }
        if (cutAt != null) {
            trace.partial(cutAt + ": the file is cut short; kept " + Trace.count(entries, "row"));
        } else if (xml.lacksClosingTags()) {
            trace.remark("the XML lacks its closing tags, which the JIT writes only at an orderly shutdown");
        }
        if (data.lostLastValue) {
            trace.partial(end + ": the last line has no line end, so its last value may be cut and was left out");
        }
        if (summary.missingLines() > 0) {
            trace.partial("the summary's numbering shows " + Trace.count(summary.missingLines(), "missing line"));
        }
        if (disassembly.mixedUp() > 0) {
            String loss = "left out " + Trace.count(disassembly.mixedUp(), "listing") + " that other output ran into";
            if (summary.isPresent()) {
                trace.remark(loss + "; the summary gives their sizes, but no inline counts");
            } else {
                trace.partial(loss + "; add DOTNET_JitDisasmSummary=1 for their sizes");
            }
        }
        if (data.columns != null && !data.columns.withText.isEmpty()) {
            trace.remark("left out values that are no numbers, under " + String.join(", ", data.columns.withText));
        }
        if (data.lostTokens > 0) {
            trace.remark("no root_token in " + Trace.count(data.lostTokens, "row")
                    + ", where Method is not hexadecimal; a spreadsheet reads 060001E2 as a number");
        }
    }
}
