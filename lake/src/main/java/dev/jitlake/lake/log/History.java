package dev.jitlake.lake.log;

import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The snapshots up to the latest one, and which of them still have all their files. */
public record History(Log log, PartFolders folders, Snapshot latest) {
    /** The snapshot that a user names by its commit's number or by a tag. */
    public Snapshot find(String commitOrTag) {
        Snapshot snapshot = at(versionOf(commitOrTag));
        if (!keeps(snapshot.version(), snapshot.parts())) {
            throw new JitlakeException("commit " + snapshot.version() + " can no longer be read: a vacuum has given up"
                    + " its files. "
                    + (snapshot.version() < latest.horizon()
                            ? "The commits from " + latest.horizon() + " on are whole, and so are tagged ones"
                            : "Tagged commits are whole"));
        }
        return snapshot;
    }

    public Snapshot at(long version) {
        return version == latest.version() ? latest : log.at(version);
    }

    /**
     * Whether no vacuum has given up these parts of a snapshot. The log says so before the files go, except on a full
     * disk, where a vacuum has to delete first.
     */
    public boolean keeps(long version, List<Part> parts) {
        if (version == latest.version() || latest.tags().containsValue(version)) {
            return true;
        } else if (version >= latest.horizon()) {
            Set<Part> live = new HashSet<>(latest.parts());
            return folders.holdAll(
                    parts.stream().filter(part -> !live.contains(part)).toList());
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

    public UsageException noTag(String name) {
        Set<String> names = new TreeSet<>(latest.tags().keySet());
        return new UsageException("there is no tag '" + name + "'; the lake has "
                + (names.isEmpty() ? "none" : String.join(", ", names)));
    }
}
