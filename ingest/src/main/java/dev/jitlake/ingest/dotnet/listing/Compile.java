package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.ingest.dotnet.clr.Tier;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The few facts of a compilation by which listings are matched, and which they add to each other. */
public final class Compile {
    private static final Pattern PROFILE =
            Pattern.compile("(?:with|using) (Dynamic|Static|Synthesized) PGO|^; No PGO data");

    public final MethodRef root = new MethodRef();

    public @Nullable Integer codeBytes;

    public @Nullable Integer inlineCount;

    public @Nullable Long timeNs;

    public @Nullable Tier tier;

    public @Nullable Integer osrOffset;

    public @Nullable Boolean isOptimized;

    public @Nullable String profileKind;

    /** The callee of the last inline, where a full data row describes it. */
    public @Nullable MethodRef lastInlinee;

    /** True if it comes from an EventPipe trace, whose decisions no text replaces. */
    public boolean isTraced;

    /** The listing that gives the tree. */
    public @Nullable Listing treeListing;

    /** For the inlines in the order in which they were done, their {@code inlines.ordinal}. */
    public int[] inlineOrdinals = {};

    /** Their IL sizes, where a listing has them all. */
    public int[] inlineBytes = {};

    void setTier(@Nullable Tier named) {
        tier = named;
        isOptimized = named == null ? null : named.isOptimized();
    }

    /** Takes a text that may name the profile, such as {@code Tier1 with Dynamic PGO}. */
    void sawProfileIn(String text) {
        Matcher profile = PROFILE.matcher(text);
        if (profile.find()) {
            profileKind = profile.group(1) == null ? "none" : profile.group(1).toLowerCase(Locale.ROOT);
        }
    }

    public void fillFrom(Compile other) {
        root.fillFrom(other.root);
        codeBytes = codeBytes != null ? codeBytes : other.codeBytes;
        inlineCount = inlineCount != null ? inlineCount : other.inlineCount;
        timeNs = timeNs != null ? timeNs : other.timeNs;
        tier = tier != null ? tier : other.tier;
        osrOffset = osrOffset != null ? osrOffset : other.osrOffset;
        isOptimized = isOptimized != null ? isOptimized : other.isOptimized;
        profileKind = profileKind != null ? profileKind : other.profileKind;
        lastInlinee = lastInlinee != null ? lastInlinee : other.lastInlinee;
        inlineBytes = inlineBytes.length > 0 ? inlineBytes : other.inlineBytes;
        if (treeListing == null && !isTraced) {
            treeListing = other.treeListing;
            inlineOrdinals = other.inlineOrdinals;
        }
    }

    /** The {@code inlines.ordinal} of the inline that made a version. */
    public @Nullable Integer ordinalOf(@Nullable Integer version) {
        return version == null || version < 1 || version > inlineOrdinals.length ? null : inlineOrdinals[version - 1];
    }
}
