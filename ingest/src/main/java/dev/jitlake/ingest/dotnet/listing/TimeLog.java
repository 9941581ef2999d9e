package dev.jitlake.ingest.dotnet.listing;

import static java.util.Objects.requireNonNullElse;

import dev.jitlake.schemas.CounterRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JitTimeLogCsv: a header, then a row of cycle counts for each compilation. */
public final class TimeLog implements ListingParser {
    /** A process measures its clock rate once, so this column tells the processes of one file apart. */
    static final String CLOCK_RATE = "CPS";

    static final String NAME = "Method Name";

    private static final String IL_BYTES = "IL Bytes";
    private static final String TOTAL_CYCLES = "Total Cycles";
    private static final long MAX_COUNT = 1L << 44;

    private static final Pattern NO_PHASE = Pattern.compile(
            "|Method .*|Assembly or SPMI Index|IL Bytes|Basic Blocks|Min Opts|Loops.*|Node Count .*|Inline[ _]?[A-Z][A-Za-z _]*"
                    + "|Executable Code Bytes|GC Info Bytes|Total .*|CPS",
            Pattern.CASE_INSENSITIVE);

    /** These are also counted in their parents. */
    private static final Pattern SUB_PHASE = Pattern.compile(
            "SSA: .*|LSRA .*|Local var liveness init|(Per block|Global) local var liveness", Pattern.CASE_INSENSITIVE);

    /** The two columns of failures are left out: they are differences of these, and wrap around. */
    private static final List<String> INLINER_COUNTS = List.of(
            "InlineCalls",
            "InlineCandidates",
            "InlineAlways",
            "InlineForce",
            "InlineDiscretionary",
            "InlineUnprofitable",
            "InlineImport",
            "InlineSuccess");

    private final Consumer<Entry> entries;
    private final List<Integer> blockOfPhases = new ArrayList<>();
    private final List<Integer> otherPhases = new ArrayList<>();
    private final List<Integer> subPhases = new ArrayList<>();
    private @Nullable Header header;

    TimeLog(Consumer<Entry> entries) {
        this.entries = entries;
    }

    public static @Nullable Header headerOf(String line) {
        return Header.of(line, IL_BYTES, NAME);
    }

    @Override
    public boolean accept(String line, boolean isTerminated) throws DamagedLineException {
        Header found = headerOf(line);
        if (found != null) {
            setHeader(found);
            return isTerminated;
        } else if (header == null) {
            return false;
        }
        List<String> cells = header.split(line);
        if (!cells.isEmpty() && cells.stream().allMatch(String::isEmpty)) {
            return true;
        }
        List<String> row = header.fit(cells);
        if (!isTerminated && header.position(CLOCK_RATE) != row.size() - 1) {
            return false;
        }
        entries.accept(entry(header, row));
        return true;
    }

    private void setHeader(Header found) {
        header = found;
        blockOfPhases.clear();
        otherPhases.clear();
        subPhases.clear();
        for (int i = 0; i < found.names.size(); i++) {
            String name = found.names.get(i);
            if (!NO_PHASE.matcher(name).matches()) {
                boolean isInBlock = i >= found.position("Pre-import") && i <= found.position("Post-Emit");
                (SUB_PHASE.matcher(name).matches() ? subPhases : isInBlock ? blockOfPhases : otherPhases).add(i);
            }
        }
    }

    private Entry entry(Header columns, List<String> row) throws DamagedLineException {
        Entry entry = new Entry(Listing.TIME_LOG);
        Compile compile = entry.compile;
        compile.root.setName(columns.text(row, NAME));
        if (compile.root.name == null) {
            throw DamagedLineException.ofValue(NAME, columns.text(row, NAME), "a method");
        }
        compile.root.ilBytes = Header.ilSize(IL_BYTES, columns.text(row, IL_BYTES));
        compile.codeBytes = columns.size(row, "Executable Code Bytes");
        compile.inlineCount = columns.size(row, "InlineSuccess");
        Boolean minOpts = columns.flag(row, "Min Opts");
        compile.isOptimized = minOpts == null ? null : !minOpts;
        // Where the JIT's own block of columns adds up to the total, any others are a user's.
        long sum = addPhases(entry, columns, row, blockOfPhases);
        if (sum == 0 || sum != count(TOTAL_CYCLES, columns.text(row, TOTAL_CYCLES))) {
            addPhases(entry, columns, row, otherPhases);
        }
        for (int phase : subPhases) {
            String name = columns.names.get(phase);
            entry.counters.add(new CounterRow("sub_phase_cycles", name, count(name, row.get(phase))));
        }
        for (String name : INLINER_COUNTS) {
            addCounter(entry, "inliner_count", name, name, columns.text(row, name));
        }
        addCounter(entry, "jit_cycles", null, TOTAL_CYCLES, columns.text(row, TOTAL_CYCLES));
        addCounter(entry, "gc_info_bytes", null, "GC Info Bytes", columns.text(row, "GC Info Bytes"));
        addCounter(
                entry, "jit_working_bytes", null, "Total Bytes Allocated", columns.text(row, "Total Bytes Allocated"));
        return entry;
    }

    private static long addPhases(Entry entry, Header columns, List<String> row, List<Integer> phases)
            throws DamagedLineException {
        long sum = 0;
        for (int phase : phases) {
            long cycles = count(columns.names.get(phase), row.get(phase));
            if (cycles > 0) {
                entry.phases.merge(columns.names.get(phase), cycles, Long::sum);
            }
            sum += cycles;
        }
        return sum;
    }

    private static void addCounter(Entry entry, String name, @Nullable String key, String column, String cell)
            throws DamagedLineException {
        if (!cell.isEmpty()) {
            entry.counters.add(new CounterRow(name, key, count(column, cell)));
        }
    }

    private static long count(String column, String cell) throws DamagedLineException {
        return requireNonNullElse(Header.whole(column, cell, 0, MAX_COUNT), 0L);
    }
}
