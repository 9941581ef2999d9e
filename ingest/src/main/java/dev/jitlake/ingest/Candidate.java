package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Modules;
import dev.jitlake.ingest.trace.Trace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One content in a group, with every name under which it is known: a new file, a stored one, or both. */
final class Candidate {
    /** Where the content can be read; null for a stored file that is gone. */
    @Nullable
    Trace trace;

    /** The entry through which a stored run has this content. */
    @Nullable
    FileEntry stored;

    /** This ingest's files with this content. */
    final List<Trace> arrivals = new ArrayList<>();

    /** Other states of the same file, which this one makes needless. */
    final List<Candidate> beaten = new ArrayList<>();

    String identity() {
        return trace != null
                ? trace.probe().identity()
                : String.valueOf(Objects.requireNonNull(stored).row().identity);
    }

    String name() {
        return stored != null
                ? stored.name()
                : Objects.requireNonNull(trace).source().name();
    }

    @Nullable
    String storedRun() {
        return stored == null ? null : stored.runId();
    }

    /** Whether a source of IL sizes that the stored file was read with is not at hand now. */
    boolean lacksItsSizes() {
        String readWith = stored == null ? null : stored.row().readWith;
        return readWith != null
                && trace != null
                && Modules.isDigest(readWith)
                && !trace.source().setting().modules().hasAllOf(readWith);
    }

    /** The affinities of all its names, the stored one first. */
    List<String> affinities(Catalog catalog) {
        Set<String> all = new LinkedHashSet<>();
        FileEntry owner = stored;
        if (owner != null) {
            all.add(String.valueOf(owner.row().affinity));
            for (FileEntry copy : catalog.ofRun(Objects.requireNonNull(owner.runId()))) {
                if (Objects.equals(copy.row().identity, owner.row().identity)) {
                    all.add(String.valueOf(copy.row().affinity));
                }
            }
        }
        arrivals.forEach(arrival -> all.add(arrival.probe().affinity()));
        beaten.forEach(other -> all.addAll(other.affinities(catalog)));
        return List.copyOf(all);
    }

    /** The stored runs that hold this content or an earlier state of it. */
    Set<String> storedRuns() {
        Set<String> runs = new TreeSet<>();
        String own = storedRun();
        if (own != null) {
            runs.add(own);
        }
        for (Candidate earlier : beaten) {
            runs.addAll(earlier.storedRuns());
        }
        return runs;
    }
}
