package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.dotnet.Tier;
import org.jspecify.annotations.Nullable;

/** The few facts of a compilation by which listings are matched, and which they add to each other. */
final class Compile {
    final Mention root = new Mention();

    @Nullable
    Integer codeBytes;

    @Nullable
    Integer inlineCount;

    @Nullable
    Long timeNs;

    @Nullable
    Tier tier;

    @Nullable
    Integer osrOffset;

    @Nullable
    Boolean isOptimized;

    /** The callee of the last inline, where a full data row describes it. */
    @Nullable
    Mention lastInlinee;

    /** True if it comes from an EventPipe trace, whose decisions no text replaces. */
    boolean isTraced;

    /** The listing that gives the tree. */
    @Nullable
    Listing treeListing;

    /** For the inlines in the order in which they were done, their {@code inlines.ordinal}. */
    int[] inlineOrdinals = {};

    /** Their IL sizes, where a listing has them all. */
    int[] inlineBytes = {};

    void fillFrom(Compile other) {
        root.fillFrom(other.root);
        codeBytes = codeBytes != null ? codeBytes : other.codeBytes;
        inlineCount = inlineCount != null ? inlineCount : other.inlineCount;
        timeNs = timeNs != null ? timeNs : other.timeNs;
        tier = tier != null ? tier : other.tier;
        osrOffset = osrOffset != null ? osrOffset : other.osrOffset;
        isOptimized = isOptimized != null ? isOptimized : other.isOptimized;
        lastInlinee = lastInlinee != null ? lastInlinee : other.lastInlinee;
        inlineBytes = inlineBytes.length > 0 ? inlineBytes : other.inlineBytes;
        if (treeListing == null && !isTraced) {
            treeListing = other.treeListing;
            inlineOrdinals = other.inlineOrdinals;
        }
    }

    /** The {@code inlines.ordinal} of the inline that made a version. */
    @Nullable
    Integer ordinalOf(@Nullable Integer version) {
        return version == null || version < 1 || version > inlineOrdinals.length ? null : inlineOrdinals[version - 1];
    }
}
