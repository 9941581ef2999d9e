package dev.jitlake.ingest.dotnet.listing;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** The kinds of text that RyuJIT writes. The earlier one numbers a run's compilations, and gives their trees. */
public enum Listing {
    TIME_LOG("jit-time-csv"),
    SUMMARY("disasm-summary"),
    XML("inline-xml"),
    TREE("inline-tree"),
    DATA_TREE("inline-data-tree"),
    DATA("inline-data"),
    DISASM("jit-disasm"),
    DATASET("inline-dataset");

    private final String format;

    Listing(String format) {
        this.format = format;
    }

    /** The value for {@code files.format} and {@code runs.instrumentation}. */
    public static String formatOf(Collection<Listing> listings) {
        return listings.stream().sorted().map(listing -> listing.format).collect(Collectors.joining("+"));
    }

    /** The reverse of {@link #formatOf}; none for any other format. */
    public static List<Listing> of(String format) {
        List<String> parts = Arrays.asList(format.split("\\+", -1));
        return Arrays.stream(values())
                .filter(listing -> parts.contains(listing.format))
                .toList();
    }
}
