package dev.jitlake.lake;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The snapshots up to the latest one, and which of them still have all their files. */
record History(Log log, Snapshot latest) {
    /** The snapshot that a user names by its commit's number or by a tag. */
    Snapshot find(String commitOrTag) {
        Snapshot snapshot = at(versionOf(commitOrTag));
        if (!keeps(snapshot.version(), snapshot.parts())) {
            throw new JitlakeException("commit " + snapshot.version() + " can no longer be read: a vacuum has given up"
                    + " its files. The commits from " + latest.horizon() + " on are whole, and so are tagged ones");
        }
        return snapshot;
    }

    Snapshot at(long version) {
        return version == latest.version() ? latest : log.at(version);
    }

    /**
     * Whether no vacuum has given up these parts of a snapshot. That is judged from the log and not from the disk, where
     * a vacuum may be half way through.
     */
    boolean keeps(long version, List<Part> parts) {
        if (version >= latest.horizon() || latest.tags().containsValue(version)) {
            return true;
        }
        Set<Part> kept = new HashSet<>(at(latest.horizon()).parts());
        for (long tagged : new TreeSet<>(latest.tags().values())) {
            kept.addAll(at(tagged).parts());
        }
        return kept.containsAll(parts);
    }

    private long versionOf(String commitOrTag) {
        Long tagged = latest.tags().get(commitOrTag);
        if (tagged != null) {
            return tagged;
        } else if (!commitOrTag.matches("[0-9]{1,18}")) {
            throw noTag(commitOrTag);
        }
        long version = Long.parseLong(commitOrTag);
        if (version < 1 || version > latest.version()) {
            throw new UsageException("there is no commit " + version + "; the lake has 1 to " + latest.version());
        }
        return version;
    }

    UsageException noTag(String name) {
        Set<String> names = new TreeSet<>(latest.tags().keySet());
        return new UsageException("there is no tag '" + name + "'; the lake has "
                + (names.isEmpty() ? "none" : String.join(", ", names)));
    }
}
