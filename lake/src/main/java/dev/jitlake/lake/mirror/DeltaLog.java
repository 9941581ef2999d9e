package dev.jitlake.lake.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.lake.log.Log;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.mirror.DeltaJson.Origin;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The Delta log of one table, derived from the lake's log and never read for its rows. Each version is the table as of
 * one commit of the lake. Whoever finds the last version behind publishes the next, as a commit is published, and
 * whoever finds the log unsound begins it again.
 */
public final class DeltaLog {
    public static final String FOLDER = "/_delta_log";

    private static final Pattern NUMBERED = Pattern.compile("00[0-9]{18}\\.json");
    private static final int MAX_TRIES = 100;

    /** The last version. */
    private record Head(long version, Origin origin) {
        static final Head NONE = new Head(-1, new Origin(0, 0, digestOf(List.of())));
    }

    private final Log log;
    private final PartFolders folders;
    private final Table table;
    private final String folder;

    /** Spares each commit of a long ingest the listing of every table's log. */
    private @Nullable Head known;

    private long followed;

    DeltaLog(Log log, PartFolders folders, Table table) {
        this.log = log;
        this.folders = folders;
        this.table = table;
        this.folder = folders.home(table) + FOLDER;
    }

    /**
     * Brings the log up to a snapshot, and tells whether that took a new version.
     *
     * @param earlier a snapshot at which the log is likely to stand
     */
    boolean follow(Snapshot snapshot, Snapshot earlier) throws IOException {
        List<Part> parts = snapshot.parts(table);
        String digest = digestOfParts(parts);
        Head head = known != null && snapshot.version() == followed + 1 ? known : head();
        known = null;
        followed = snapshot.version();
        for (int tries = 0; tries < MAX_TRIES; tries++, head = head()) {
            if (head.origin.commit() > snapshot.version() && log.has(head.origin.commit())) {
                return false;
            }
            int columns = Math.max(head.origin.columns(), table.columns().size());
            if (head.origin.digest().equals(digest) && head.origin.columns() == columns) {
                known = head;
                return false;
            }
            List<Part> before = partsAt(head.origin, earlier);
            Head next = new Head(head.version + 1, new Origin(snapshot.version(), columns, digest));
            if (before == null) {
                clear(folder);
            } else if (publish(head, next, before, parts)) {
                known = next;
                return true;
            }
        }
        throw new IOException(folders.storage().location(folder) + " takes no new version");
    }

    /** Null if the version is of another lake, or of commits that were lost when this one was restored from a backup. */
    private @Nullable List<Part> partsAt(Origin origin, Snapshot likely) {
        List<Part> parts = likely.parts(table);
        if (origin.commit() == 0) {
            return List.of();
        } else if (!digestOfParts(parts).equals(origin.digest()) && log.has(origin.commit())) {
            parts = log.at(origin.commit()).parts(table);
        }
        return digestOfParts(parts).equals(origin.digest()) ? parts : null;
    }

    private boolean publish(Head from, Head to, List<Part> before, List<Part> after) throws IOException {
        DeltaJson json = new DeltaJson(to.origin, Instant.now());
        if (to.version == 0) {
            clear(folders.other(table) + FOLDER); // What a copy from another kind of store brought goes stale.
            json.protocol();
        }
        if (to.origin.columns() > from.origin.columns()) {
            json.schema(table, UUID.nameUUIDFromBytes((log.commit(1).at() + " " + table).getBytes(UTF_8)));
        }
        Set<Part> old = new HashSet<>(before);
        Set<Part> live = new HashSet<>(after);
        before.stream().filter(part -> !live.contains(part)).forEach(json::remove);
        after.stream().filter(part -> !old.contains(part)).forEach(json::add);
        return folders.storage().publishDerived(path(to.version), json.bytes());
    }

    /** Replays all versions as a Delta reader does, and deletes them if they do not lead to the last one's files. */
    void clearIfUnsound() throws IOException {
        known = null;
        Head head = head();
        Set<String> names = new HashSet<>();
        boolean sound = true;
        for (long version = 0; sound && version <= head.version; version++) {
            sound = DeltaJson.replay(read(version), names);
        }
        if (!sound || !digestOf(names).equals(head.origin.digest())) {
            clear(folder);
        }
    }

    private Head head() throws IOException {
        Set<String> names = new HashSet<>(folders.names(folder));
        names.removeIf(name -> !NUMBERED.matcher(name).matches());
        String last = names.stream().max(Comparator.naturalOrder()).orElse(null);
        if (last == null) {
            return Head.NONE;
        }
        long version = Long.parseLong(last.substring(0, last.indexOf('.')));
        Origin origin = DeltaJson.originOf(read(version));
        // A listing may miss a version that is published meanwhile.
        for (long n = 0; origin != null && names.size() <= version && n < version; n++) {
            origin = folders.storage().exists(path(n)) ? origin : null;
        }
        if (origin == null) {
            clear(folder);
            return Head.NONE;
        }
        return new Head(version, origin);
    }

    /** The first version goes first, so that no reader takes what is left for an earlier state of the table. */
    private void clear(String versions) throws IOException {
        for (String name : new TreeSet<>(folders.names(versions))) {
            if (NUMBERED.matcher(name).matches()) {
                folders.storage().delete(versions + "/" + name);
            }
        }
    }

    private byte[] read(long version) throws IOException {
        byte[] content = folders.storage().readIfPresent(path(version));
        return content == null ? new byte[0] : content;
    }

    private String path(long version) {
        String digits = Long.toString(version);
        return folder + "/" + "0".repeat(20 - digits.length()) + digits + ".json";
    }

    private static String digestOfParts(List<Part> parts) {
        return digestOf(parts.stream().map(Part::name).toList());
    }

    /** The same in any order. */
    private static String digestOf(Collection<String> names) {
        long sum = 0;
        for (String name : names) {
            sum += Hashing.xxh3_64().hashCharsToLong(name);
        }
        return Long.toHexString(sum);
    }
}
