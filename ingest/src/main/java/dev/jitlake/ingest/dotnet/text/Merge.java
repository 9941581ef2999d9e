package dev.jitlake.ingest.dotnet.text;

import static java.util.Objects.requireNonNullElse;

import dev.jitlake.ingest.dotnet.listing.Compile;
import dev.jitlake.ingest.dotnet.listing.Entry;
import dev.jitlake.ingest.dotnet.listing.InlineData;
import dev.jitlake.ingest.dotnet.listing.Listing;
import dev.jitlake.ingest.dotnet.listing.TextScan;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The compilations of one process, each once, and which of them each entry of each listing is. */
final class Merge {
    final List<Compile> compiles = new ArrayList<>();

    final List<TextScan> scans = new ArrayList<>();

    /** Whether the trees of a listing show refusals. XML need not, and does not say so. */
    final Set<Listing> withRefusals = EnumSet.of(Listing.TREE);

    /** The header of the data dump, and its banner. */
    @Nullable
    InlineData dump;

    private final Map<Listing, List<Compile>> listings = new EnumMap<>(Listing.class);
    private final Map<Listing, Iterator<@Nullable Compile>> placed = new EnumMap<>(Listing.class);

    /**
     * Reads texts, no two of which hold the same listing.
     *
     * @param traced the compilations of the process's trace, to which the listings add none; null without a trace
     */
    Merge(List<Source> texts, @Nullable Collection<Compile> traced) throws IOException {
        for (Source text : texts) {
            TextScan scan = TextScan.of(text.open(), this::add);
            scans.add(scan);
            dump = scan.data.columns != null ? scan.data : dump;
        }
        compiles.addAll(requireNonNullElse(traced, List.of()));
        listings.forEach(
                (listing, own) -> placed.put(listing, join(own, traced == null).iterator()));
    }

    private void add(Entry entry) {
        if (entry.listing != Listing.DATASET) {
            listings.computeIfAbsent(entry.listing, unused -> new ArrayList<>()).add(entry.compile);
        }
        if (entry.nodes.stream().anyMatch(node -> !node.isInlined)) {
            withRefusals.add(entry.listing);
        }
    }

    private List<@Nullable Compile> join(List<Compile> listing, boolean mayAdd) {
        Matching matching = new Matching(compiles, listing);
        List<@Nullable Compile> found = new ArrayList<>();
        for (Compile own : listing) {
            Compile same = matching.partners.get(own);
            if (same != null) {
                same.fillFrom(own);
            } else if (mayAdd && matching.isNew(own)) {
                same = own;
                compiles.add(own);
            }
            found.add(same);
        }
        return found;
    }

    /** For a second pass over the texts: the compilation of a listing's next entry, if that is certain. */
    @Nullable
    Compile next(Listing listing) {
        Iterator<@Nullable Compile> rest = placed.get(listing);
        return rest != null && rest.hasNext() ? rest.next() : null;
    }
}
