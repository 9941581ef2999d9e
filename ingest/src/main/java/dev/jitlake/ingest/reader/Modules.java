package dev.jitlake.ingest.reader;

import dev.jitlake.schemas.Ids;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is known of a .NET trace's modules from outside it.
 *
 * @param sizeTables tables of IL sizes; each may be of another build than the trace
 * @param assemblies folders with assemblies, likewise
 * @param forced file names of the modules whose methods a bulk driver compiled
 */
public record Modules(List<Source> sizeTables, List<String> assemblies, List<String> forced) implements Serializable {
    public static final Modules NONE = new Modules(List.of(), List.of(), List.of());

    private static final String DIGEST = "il:";

    /** Whether a file has the name by which a table is found beside the traces. */
    public static boolean isSizeTable(String fileName) {
        return fileName.startsWith("il-sizes") && fileName.contains(".tsv");
    }

    /** Whether a value of {@code files.read_with} came from {@link #digest}. */
    public static boolean isDigest(String readWith) {
        return readWith.startsWith(DIGEST);
    }

    /** These with stronger ones laid over them. */
    public Modules with(Modules stronger) {
        return stronger.equals(NONE)
                ? this
                : new Modules(
                        both(stronger.sizeTables, sizeTables),
                        both(stronger.assemblies, assemblies),
                        stronger.forced.isEmpty() ? forced : stronger.forced);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    String digest() {
        return DIGEST + String.join(",", marks());
    }

    /** Whether a source of sizes is here that a file was not read with. */
    public boolean addsTo(String digest) {
        return !marks().stream().allMatch(digest::contains);
    }

    /** Whether every source of sizes is here that a file was read with. */
    public boolean hasAllOf(String digest) {
        List<String> marks = marks();
        return Stream.of(digest.substring(DIGEST.length()).split(","))
                .allMatch(mark -> mark.isEmpty() || marks.contains(mark));
    }

    /** A table's mark leaves out its folder and time, so that a copy of a capture is no reason to read it again. */
    private List<String> marks() {
        return Stream.concat(
                        sizeTables.stream().map(table -> Ids.run(table.fileName(), Long.toString(table.diskBytes()))),
                        assemblies.stream().map(Ids::run))
                .distinct()
                .toList();
    }
}
