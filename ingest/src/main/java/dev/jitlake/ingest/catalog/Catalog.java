package dev.jitlake.ingest.catalog;

import dev.jitlake.ingest.reader.Source;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of {@code files} for the inputs that a pass opens, by name. */
public record Catalog(Refresh refresh, Map<String, List<FileEntry>> byName) implements Serializable {
    /** What a task of a cluster looks up about some names and stored runs. */
    public Catalog within(Collection<String> names, Set<String> runs) {
        Map<String, List<FileEntry>> some = new HashMap<>();
        names.forEach(name -> some.computeIfAbsent(name, byName::get));
        return new Catalog(refresh.within(runs), some);
    }

    public List<FileEntry> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** An archive member that an interrupted ingest has committed already. */
    public @Nullable Unchanged unchangedMember(Source member) {
        for (FileEntry entry : named(member.name())) {
            if (entry.hasStampOf(member) && !refresh.wants(entry, member)) {
                return new Unchanged(entry.name(), entry.row().status, entry.row().message, entry.runId());
            }
        }
        return null;
    }
}
