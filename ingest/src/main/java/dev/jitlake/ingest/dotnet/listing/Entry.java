package dev.jitlake.ingest.dotnet.listing;

import static java.util.Objects.requireNonNull;

import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.InlineTrialRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that one listing says about one compilation. Only {@link #compile} is kept in memory beyond its turn. */
public final class Entry {
    public final Listing listing;
    public final Compile compile = new Compile();

    /** Cycles by phase. */
    public final Map<String, Long> phases = new LinkedHashMap<>();

    /** Figures that are stored as totals of the run. */
    public final List<CounterRow> counters = new ArrayList<>();

    public final List<InlineTrialRow> trials = new ArrayList<>();

    /** The decisions, parents before their children. */
    public final List<Node> nodes = new ArrayList<>();

    /** False if decisions may be missing from {@link #nodes}. */
    public boolean isTreeWhole = true;

    Entry(Listing listing) {
        this.listing = listing;
    }

    /** Takes what a full data row says about its compilation. */
    void describeBy(InlineTrialRow row) {
        compile.inlineCount = row.version;
        compile.codeBytes = row.hotBytes == null || row.coldBytes == null ? null : row.hotBytes + row.coldBytes;
        compile.timeNs = row.jitTimeNs;
        compile.root.ilBytes = row.rootIlBytes;
        compile.root.isForceInline = row.rootIsForceInline;
        MethodRef last = new MethodRef();
        last.ilBytes = row.ilBytes;
        last.isForceInline = row.isForceInline;
        compile.lastInlinee = last;
    }

    /** Numbers the inlines, once all nodes are there. */
    void closeTree() {
        List<Node> inlined = nodes.stream()
                .filter(node -> node.isInlined)
                .sorted(Comparator.comparingInt(node -> node.printedOrdinal))
                .toList();
        isTreeWhole &= compile.inlineCount == null || compile.inlineCount == inlined.size();
        // Ordinals began at 0 until March 2016, and some layouts have none: only a gap shows that a line is lost.
        for (int i = 1; i < inlined.size(); i++) {
            int step = inlined.get(i).printedOrdinal - inlined.get(i - 1).printedOrdinal;
            isTreeWhole &= step <= 1;
        }
        isTreeWhole &= inlined.isEmpty() || inlined.get(0).printedOrdinal <= 1;
        compile.treeListing = listing;
        if (isTreeWhole) {
            for (int i = 0; i < inlined.size(); i++) {
                inlined.get(i).version = i + 1;
            }
            compile.inlineCount = inlined.size();
            compile.inlineOrdinals =
                    inlined.stream().mapToInt(node -> node.ordinal).toArray();
            if (inlined.stream().allMatch(node -> node.callee.ilBytes != null)) {
                compile.inlineBytes = inlined.stream()
                        .mapToInt(node -> requireNonNull(node.callee.ilBytes))
                        .toArray();
            }
        }
    }

    Node addNode(@Nullable Node parent, boolean isInlined) {
        Node node = new Node(nodes.size() + 1, parent, isInlined);
        nodes.add(node);
        return node;
    }
}
