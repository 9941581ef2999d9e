package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.ingest.dotnet.clr.Tier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JitDisasm: the comments that open a method's listing, and the code size that ends it. The size names no method, and
 * threads print at once, so listings that overlap are left out.
 */
final class Disassembly implements ListingParser {
    private static final String OPENING = "; Assembly listing for method ";
    private static final Pattern TIER = Pattern.compile(" \\(([\\w -]{1,40})\\)$");
    private static final Pattern TOTAL =
            Pattern.compile("; Total bytes of code ([0-9]{1,9})(?:, prolog size .*)?\\s*$");
    private static final Pattern OSR_ENTRY = Pattern.compile("; OSR variant for entry point 0x(\\p{XDigit}{1,7})");
    private static final Pattern INLINEES = Pattern.compile("; ([0-9]{1,8}) inlinees with PGO data;"
            + " ([0-9]{1,8}) single block inlinees; ([0-9]{1,8}) inlinees without PGO data");

    private final Consumer<Entry> entries;

    /**
     * The listings that began before an earlier one had ended. If that end still comes, they overlapped it; if it never
     * does, they are sound.
     */
    private final List<Entry> held = new ArrayList<>();

    /** For each listing that still owes its end, how many were held when another began. */
    private final Deque<Integer> unended = new ArrayDeque<>();

    private @Nullable Entry open;
    private boolean isInHeader;
    private boolean wouldNameInlinees;
    private int begun;
    private int kept;

    Disassembly(Consumer<Entry> entries) {
        this.entries = entries;
    }

    /** The method and tier with which a listing begins; null for another line. Other output may stand before it. */
    static @Nullable String titleOf(String line) {
        int at = line.indexOf(OPENING);
        return at < 0 ? null : line.substring(at + OPENING.length()).strip();
    }

    @Override
    public boolean accept(String line, boolean isTerminated) {
        String title = titleOf(line);
        if (title != null) {
            begin(title);
            return true;
        } else if (isInHeader && open != null) {
            return readHeader(line.strip(), open.compile) || readTotal(line, isTerminated);
        }
        return readTotal(line, isTerminated);
    }

    private void begin(String title) {
        if (open != null) {
            unended.push(held.size());
        }
        begun++;
        open = new Entry(Listing.DISASM);
        isInHeader = true;
        wouldNameInlinees = false;
        Matcher tier = TIER.matcher(title);
        boolean hasTier = tier.find();
        open.compile.root.setName(hasTier ? title.substring(0, tier.start()) : title);
        if (hasTier) {
            open.compile.setTier(Tier.named(tier.group(1)));
        }
    }

    private boolean readHeader(String line, Compile compile) {
        if (!line.startsWith(";") || TOTAL.matcher(line).matches()) {
            isInHeader = false;
            // Anything but the first label here is other output, which may have broken the line of the inlinees.
            if (compile.inlineCount == null && wouldNameInlinees && line.startsWith("G_M")) {
                compile.inlineCount = 0;
            }
            return false;
        }
        Matcher known = INLINEES.matcher(line);
        if (known.matches()) {
            compile.inlineCount = Integer.parseInt(known.group(1))
                    + Integer.parseInt(known.group(2))
                    + Integer.parseInt(known.group(3));
        } else if (known.usePattern(OSR_ENTRY).matches()) {
            compile.osrOffset = Integer.valueOf(known.group(1), 16);
        } else if (line.contains("inlinees")) {
            isInHeader = false;
        } else if (line.equals("; optimized code")) {
            compile.isOptimized = true;
        }
        compile.sawProfileIn(line);
        // Inlinees are counted only where the JIT has looked for a profile, and then it says what it found.
        wouldNameInlinees |= line.contains("PGO") || Boolean.FALSE.equals(compile.isOptimized);
        return true;
    }

    private boolean readTotal(String line, boolean isTerminated) {
        Matcher total = begun > 0 && isTerminated && line.contains("; Total") ? TOTAL.matcher(line) : null;
        if (total == null || !total.find()) {
            return false;
        }
        if (open != null && open.compile.root.name != null) {
            open.compile.codeBytes = Integer.valueOf(total.group(1));
            held.add(open);
        } else if (open == null && !unended.isEmpty()) {
            held.subList(unended.pop(), held.size()).clear();
        }
        open = null;
        if (unended.isEmpty()) {
            release();
        }
        return true;
    }

    private void release() {
        kept += held.size();
        held.forEach(entries);
        held.clear();
    }

    @Override
    public void end(boolean isCut) throws DamagedLineException {
        if (open != null) {
            begun--;
            throw new DamagedLineException("the file ends inside a listing");
        } else if (!isCut) {
            release();
        }
    }

    /** How many listings were left out, but for one in which the text ends. */
    int mixedUp() {
        return begun - kept;
    }
}
