package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The compilations of one process, each once, and which of them each entry of each listing is. */
final class Merge {
    /** The compilations; a position is a {@code compile_id} less 1, unless a trace has given the ids. */
    final List<Compile> compiles = new ArrayList<>();

    /** Whether the trees of a listing show refusals. XML need not, and does not say so. */
    final Set<Listing> withRefusals = EnumSet.of(Listing.TREE);

    /** The header of the data dump, and its banner. */
    @Nullable
    InlineData dump;

    private final Map<Listing, List<Compile>> listings = new EnumMap<>(Listing.class);
    private final Map<Listing, int[]> positions = new EnumMap<>(Listing.class);

    /** Reads texts, no two of which hold the same listing. */
    Merge(List<Source> texts) throws IOException {
        for (Source text : texts) {
            TextScan scan = TextScan.of(text.open(), this::add);
            dump = scan.data.columns != null ? scan.data : dump;
        }
    }

    private void add(Entry entry) {
        if (entry.listing != Listing.DATASET) {
            listings.computeIfAbsent(entry.listing, unused -> new ArrayList<>()).add(entry.compile);
        }
        if (entry.nodes.stream().anyMatch(node -> !node.isInlined)) {
            withRefusals.add(entry.listing);
        }
    }

    /** Makes the compilations from the listings alone. */
    Merge alone() {
        listings.forEach((listing, own) -> join(listing, own, true));
        return this;
    }

    /** Takes the compilations of a trace, to which the listings add none. */
    Merge onto(List<Compile> traced) {
        compiles.addAll(traced);
        listings.forEach((listing, own) -> join(listing, own, false));
        return this;
    }

    private void join(Listing listing, List<Compile> own, boolean mayAdd) {
        Matching matching = new Matching(List.copyOf(compiles), own);
        int[] found = matching.partners.clone();
        for (int i = 0; i < found.length; i++) {
            if (found[i] >= 0) {
                compiles.get(found[i]).fillFrom(own.get(i));
            } else if (mayAdd && matching.isNew(i)) {
                found[i] = compiles.size();
                compiles.add(own.get(i));
            }
        }
        positions.put(listing, found);
    }

    /** The position among {@link #compiles} of a listing's entry, or -1. */
    int positionOf(Listing listing, int entry) {
        int[] found = positions.get(listing);
        return found == null || entry >= found.length ? -1 : found[entry];
    }
}
