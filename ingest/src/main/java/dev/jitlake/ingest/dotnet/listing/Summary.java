package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.ingest.dotnet.clr.Tier;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JitDisasmSummary: a numbered line for each compilation. */
final class Summary implements ListingParser {
    private static final String MARK = ": JIT compiled ";
    private static final Pattern OSR_OFFSET = Pattern.compile("@0x(\\p{XDigit}{1,7})\\b");
    private static final int MAX_DIGITS = 9;

    private final Consumer<Entry> entries;

    private int highest;
    private int lines;

    Summary(Consumer<Entry> entries) {
        this.entries = entries;
    }

    /** The number of a summary line. What the program printed without a line end may stand before it. */
    static OptionalInt numberOf(String line) {
        int end = line.indexOf(MARK);
        int start = end;
        while (start > 0
                && end - start < MAX_DIGITS
                && line.charAt(start - 1) >= '0'
                && line.charAt(start - 1) <= '9') {
            start--;
        }
        return start == end ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(line, start, end, 10));
    }

    @Override
    public boolean accept(String line, boolean isTerminated) throws DamagedLineException {
        OptionalInt number = numberOf(line);
        if (number.isEmpty()) {
            return false;
        }

        highest = Math.max(highest, number.getAsInt());
        lines++;
        String rest = line.substring(line.indexOf(MARK) + MARK.length()).strip();
        int bracket = rest.lastIndexOf(" [");
        if (bracket <= 0 || rest.contains(MARK) || !rest.endsWith("]")) {
            throw new DamagedLineException("a summary line does not end in [tier, IL size=n, code size=n]");
        }
        Entry entry = new Entry(Listing.SUMMARY);
        Compile compile = entry.compile;
        compile.root.setName(rest.substring(0, bracket));
        String[] items = rest.substring(bracket + 2, rest.length() - 1).split(", ", -1);
        for (String item : items) {
            if (item.startsWith("IL size=")) {
                compile.root.ilBytes = Header.ilSize("IL size", item.substring(item.indexOf('=') + 1));
            } else if (item.startsWith("code size=")) {
                compile.codeBytes = Header.size("code size", item.substring(item.indexOf('=') + 1));
            }
        }
        setTier(compile, rest.contains(", then to MinOpts") ? "MinOpts" : items[0]);
        entries.accept(entry);
        return true;
    }

    private static void setTier(Compile compile, String text) {
        int profile = text.indexOf(" with ");
        String name = profile < 0 ? text : text.substring(0, profile);
        compile.setTier(Tier.named(name));
        compile.sawProfileIn(text);
        Matcher offset = OSR_OFFSET.matcher(name);
        compile.osrOffset = offset.find() ? Integer.valueOf(offset.group(1), 16) : null;
    }

    boolean isPresent() {
        return lines > 0;
    }

    /** How many numbers are missing before the last. */
    int missingLines() {
        return Math.max(0, highest - lines);
    }
}
