package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.catalog.Refresh;
import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Trace;
import java.util.ArrayList;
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

    /** The content under its first name. */
    KeyedFile keyed() {
        return trace != null ? trace.keyed() : Objects.requireNonNull(stored).keyed(true);
    }

    @Nullable
    String storedRun() {
        return stored == null ? null : stored.runId();
    }

    /** Whether it gives rows that the lake does not have. */
    boolean isNews(Refresh refresh) {
        return stored == null
                || (!arrivals.isEmpty() && refresh.wants(stored, arrivals.get(0).source()));
    }

    /** Whether a source of IL sizes that the stored file was read with is not at hand now. */
    boolean lacksItsSizes() {
        String readWith = stored == null ? null : stored.row().readWith;
        return readWith != null
                && trace != null
                && Modules.isDigest(readWith)
                && !trace.source().setting().modules().hasAllOf(readWith);
    }

    /** All names of it and of its earlier states. Any of them may lie beside a partner. */
    Set<String> names(Group group) {
        Set<String> names = new TreeSet<>();
        for (FileEntry copy : group.ofRun(storedRun())) {
            if (stored != null && Objects.equals(copy.row().identity, stored.row().identity)) {
                names.add(copy.name());
            }
        }
        arrivals.forEach(arrival -> names.add(arrival.source().name()));
        beaten.forEach(other -> names.addAll(other.names(group)));
        return names;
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
