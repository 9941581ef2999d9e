package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.schemas.InlineTrialRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The CSV of JitInlineDumpData, among other output, and the research files that were derived from it. */
public final class InlineData implements ListingParser {
    private static final String BANNER_START = "*** Inline Data: ";
    private static final Pattern BANNER =
            Pattern.compile("\\*\\*\\* Inline Data: Policy=(\\S+) JitInlineLimit=(-?[0-9]{1,9}) \\*\\*\\*");

    public @Nullable Integer limit;

    public @Nullable String policy;

    public @Nullable TrialColumns columns;

    /** Rows of a research file whose token a spreadsheet has turned into a number. */
    int lostTokens;

    /** Whether the last value was left out because the file may have been cut within it. */
    boolean lostLastValue;

    private final Consumer<Entry> entries;
    private int widestLastCell;

    InlineData(Consumer<Entry> entries) {
        this.entries = entries;
    }

    static boolean isBanner(String line) {
        return line.contains(BANNER_START);
    }

    static @Nullable Header headerOf(String line) {
        return Header.of(line, TrialColumns.HOT_SIZE, TrialColumns.VERSION, TrialColumns.TOKEN);
    }

    static Listing listingOf(Header header) {
        return header.has(TrialColumns.HOT_SIZE_DELTA) ? Listing.DATASET : Listing.DATA;
    }

    @Override
    public boolean accept(String line, boolean isTerminated) throws DamagedLineException {
        if (isBanner(line)) {
            Matcher banner = BANNER.matcher(line);
            if (!banner.find()) {
                throw new DamagedLineException("the banner lacks Policy or JitInlineLimit");
            }
            policy = banner.group(1);
            limit = banner.group(2).startsWith("-") ? null : Integer.valueOf(banner.group(2));
            return isTerminated;
        }
        Header header = headerOf(line);
        if (header != null) {
            columns = isTerminated ? new TrialColumns(header) : columns;
            return isTerminated;
        }
        return columns != null && acceptRow(columns, line, isTerminated);
    }

    private boolean acceptRow(TrialColumns layout, String line, boolean isTerminated) throws DamagedLineException {
        Header header = layout.header;
        Listing listing = listingOf(header);
        List<String> cells = header.split(line);
        String tokenCell = header.text(cells, TrialColumns.TOKEN);
        Integer token = TrialColumns.token(tokenCell);
        long numbers =
                cells.stream().filter(cell -> header.number(cell) != null).count();
        if (token == null ? numbers * 2 < header.names.size() : cells.size() == 1) {
            if (listing == Listing.DATASET && numbers > 0) {
                header.fit(cells);
            }
            return false;
        } else if (token == null && listing == Listing.DATA) {
            throw DamagedLineException.ofValue(TrialColumns.TOKEN, tokenCell, "a token of 8 hexadecimal digits");
        }
        List<String> row = header.fit(cells);
        // Without a line end, a last value that is shorter than an earlier one may be cut.
        int width = cells.get(cells.size() - 1).length();
        boolean mayBeCut = !isTerminated && cells.size() == row.size() && width < Math.max(1, widestLastCell);
        widestLastCell = Math.max(widestLastCell, width);
        if (mayBeCut) {
            row = new ArrayList<>(row);
            row.set(row.size() - 1, "");
        }
        InlineTrialRow trial = layout.row(row);
        if (trial.version == null || trial.hotBytes == null) {
            throw new DamagedLineException("a row lacks its Version or its HotSize");
        }
        lostLastValue = mayBeCut;
        lostTokens += token == null ? 1 : 0;
        trial.policy = policy;
        trial.inlineLimit = limit;
        Entry entry = new Entry(listing);
        entry.compile.root.token = token;
        entry.describeBy(trial);
        entry.trials.add(trial);
        entries.accept(entry);
        return true;
    }
}
