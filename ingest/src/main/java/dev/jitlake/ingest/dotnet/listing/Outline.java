package dev.jitlake.ingest.dotnet.listing;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A first look through a text: which listings it holds, and where the output of each process that wrote to it lies. */
public final class Outline {
    /** How much other output may stand before the first line of a listing. */
    static final long MAX_LEAD_BYTES = 16L << 20;

    public static final int MAX_PROCESSES = 10_000;

    public final Set<Listing> listings = EnumSet.noneOf(Listing.class);

    /** The lines, from 0, at which the second and later processes begin. */
    public final List<Long> starts = new ArrayList<>();

    /** In a time log, each process's number from 0 by its clock rate. */
    private final Map<String, Integer> byClockRate = new HashMap<>();

    /** The lines that a process prints once, as far as the current one has. */
    private final Set<String> openings = new HashSet<>();

    private final HashStream64 hash = Hashing.xxh3_64().hashStream();
    private @Nullable Header timeLog;
    private @Nullable String firstTitle;
    private long timeLogRows;
    private long number;
    private long lastTree = -1;
    private boolean hasTreeBeforeBanner;

    private Outline() {}

    /** Null if the text has no listing. */
    public static @Nullable Outline of(Source source) throws IOException {
        Outline outline = new Outline();
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            for (String line = lines.next(); line != null; line = lines.next()) {
                outline.add(Lines.plain(line), lines.isTerminated());
                if (outline.listings.isEmpty() && content.position() > MAX_LEAD_BYTES) {
                    return null;
                } else if (outline.starts.size() == MAX_PROCESSES) {
                    throw lines.corrupt("holds the output of more than " + MAX_PROCESSES + " processes, the limit");
                }
            }
        } catch (CorruptTraceException e) {
            if (!outline.listings.isEmpty() || e.mayPass()) {
                throw e;
            }
        }
        return outline.listings.isEmpty() ? null : outline;
    }

    private void add(String line, boolean isTerminated) {
        Header header = TimeLog.headerOf(line);
        if (header != null) {
            listings.add(Listing.TIME_LOG);
            timeLog = header;
        } else if (timeLog != null) {
            addTimeLogRow(line, isTerminated);
        } else {
            boolean wasOnlyDisassembly = listings.size() == 1 && listings.contains(Listing.DISASM);
            recognise(line);
            if (wasOnlyDisassembly && listings.size() > 1) {
                // A stored run's id rests on the text from its first other listing on.
                hash.reset();
            }
            if (!listings.isEmpty() && !line.isBlank()) {
                hash.putString(line);
            }
        }
        number++;
    }

    private void addTimeLogRow(String line, boolean isTerminated) {
        if (timeLogRows == 0 && !line.isBlank()) {
            // No two processes count the same cycles, so the first row stands for its process as the file grows.
            hash.putString(line);
        }
        timeLogRows += line.isBlank() ? 0 : 1;
        String rate = clockRate(line);
        if (isTerminated && !rate.isEmpty() && byClockRate.size() <= MAX_PROCESSES) {
            byClockRate.putIfAbsent(rate, byClockRate.size());
        }
    }

    private String clockRate(String line) {
        Header header = requireNonNull(timeLog);
        List<String> cells = header.split(line);
        String rate = header.text(cells, TimeLog.CLOCK_RATE);
        boolean isRow = cells.size() == header.names.size() && JitName.parse(header.text(cells, TimeLog.NAME)) != null;
        return isRow && header.number(rate) != null ? rate : "";
    }

    private void recognise(String line) {
        OptionalInt summaryLine = Summary.numberOf(line);
        Listing tree = TextTrees.listingOf(line);
        Header data = InlineData.headerOf(line);
        String title = Disassembly.titleOf(line);
        if (summaryLine.isPresent()) {
            listings.add(Listing.SUMMARY);
            if (summaryLine.getAsInt() == 1) {
                opens("summary");
            }
        } else if (tree != null) {
            listings.add(tree);
            hasTreeBeforeBanner |= !listings.contains(Listing.DATA) && !listings.contains(Listing.SUMMARY);
            lastTree = number;
        } else if (InlineData.isBanner(line)) {
            listings.add(Listing.DATA);
            opens("banner");
        } else if (data != null) {
            listings.add(InlineData.listingOf(data));
            if (InlineData.listingOf(data) == Listing.DATA) {
                opens("header");
            }
        } else if (XmlTrees.beginsForest(line)) {
            listings.add(Listing.XML);
            opens("forest");
        } else if (title != null) {
            addDisassembly(title);
        }
    }

    /** Disassembly has no opening line, but a further process of the program begins with the same method and tier. */
    private void addDisassembly(String title) {
        if (listings.isEmpty() && !title.startsWith("(dynamicClass)")) {
            firstTitle = title;
        }
        listings.add(Listing.DISASM);
        if (title.equals(firstTitle)) {
            opens("disassembly");
        }
    }

    /** The JIT prints a method's tree before its row, so the first tree of a process can precede its opening line. */
    private void opens(String opening) {
        if (!openings.add(opening)) {
            starts.add(hasTreeBeforeBanner && lastTree >= 0 ? lastTree : number);
            openings.clear();
            openings.add(opening);
        }
        lastTree = -1;
    }

    /** Early runtimes measure the clock for every row, and then it tells nothing. */
    public boolean isTimeLogOfSeveral() {
        return byClockRate.size() > 1 && byClockRate.size() * 2L <= timeLogRows && byClockRate.size() <= MAX_PROCESSES;
    }

    public int processes() {
        return isTimeLogOfSeveral() ? byClockRate.size() : starts.size() + 1;
    }

    /** The process that wrote a row of the time log; null if the row does not show it. */
    public @Nullable Integer processOfRow(String line) {
        return byClockRate.get(clockRate(line));
    }

    public String identity() {
        return (timeLog == null ? Probe.TENTATIVE : "") + "ryujit/"
                + HexFormat.of().toHexDigits(hash.getAsLong());
    }
}
