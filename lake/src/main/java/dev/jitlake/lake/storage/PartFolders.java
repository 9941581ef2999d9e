package dev.jitlake.lake.storage;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Where the parts lie. A table's <em>home</em> holds all of its parts, live or not, and its Delta log. On a store with
 * hard links that is {@code delta/inlines}, which leaves {@code inlines} to the live parts; elsewhere it is {@code
 * inlines}. A part is also looked for in the other of the two, where format 1 or another kind of store put it.
 */
public final class PartFolders {
    private static final String DELTA = "delta/";
    private static final Pattern PART_NAME = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\.parquet");

    private final Storage storage;

    /** What a local lake brought along to a remote store, where asking for each part would take long. */
    private final Map<Table, Set<String>> brought = new ConcurrentHashMap<>();

    public PartFolders(Storage storage) {
        this.storage = storage;
    }

    public Storage storage() {
        return storage;
    }

    /** The path in the log for a new part. */
    public static String newPath(Table table) {
        return table.sqlName() + "/" + UUID.randomUUID() + ".parquet";
    }

    /** Whether jitlake gave a file its name. Any other file that no commit names is the user's. */
    public static boolean isPartName(String name) {
        return PART_NAME.matcher(name).matches();
    }

    public String home(Table table) {
        return atHome(table.sqlName());
    }

    /** The folder that is not the home. */
    public String other(Table table) {
        return storage.hasLinks() ? table.sqlName() : DELTA + table.sqlName();
    }

    /** Where a part is written, given its path in the log. */
    public String atHome(String path) {
        return storage.hasLinks() ? DELTA + path : path;
    }

    /** Both places of a part, the home last. */
    public List<String> places(String path) {
        return storage.hasLinks() ? List.of(path, DELTA + path) : List.of(DELTA + path, path);
    }

    /** The place to read a part from. It stays there until a vacuum, whatever is committed meanwhile. */
    public String find(Part part) {
        String path = part.path();
        if (!storage.hasLinks()) {
            Set<String> names = brought.computeIfAbsent(part.table(), table -> names(other(table)));
            return names.contains(part.name()) ? DELTA + path : path;
        }
        return exists(DELTA + path) || !exists(path) ? DELTA + path : path;
    }

    public List<Storage.Entry> list(String folder) {
        try {
            return storage.list(folder);
        } catch (IOException e) {
            throw storage.failure("read", e);
        }
    }

    public Set<String> names(String folder) {
        try {
            return storage.names(folder);
        } catch (IOException e) {
            throw storage.failure("read", e);
        }
    }

    public boolean exists(String place) {
        try {
            return storage.exists(place);
        } catch (IOException e) {
            throw storage.failure("read", e);
        }
    }

    public boolean holdAll(Collection<Part> parts) {
        Map<Table, Set<String>> listed = new EnumMap<>(Table.class);
        return parts.stream()
                .allMatch(part ->
                        listed.computeIfAbsent(part.table(), this::partNames).contains(part.name()));
    }

    /** The home is listed last, since a part that moves goes there. */
    public Set<String> partNames(Table table) {
        Set<String> names = new HashSet<>(names(other(table)));
        names.addAll(names(home(table)));
        return names;
    }

    /** Refuses a copy of a part whose bytes are not those that were written. */
    public void check(Part part, String place) {
        try (SeekableByteChannel file = storage.open(place)) {
            if (file.size() != part.bytes()) {
                throw damaged(place, "it has " + file.size() + " bytes, and the log says " + part.bytes());
            }
            String checksum = checksumOf(file);
            if (!checksum.equals(part.checksum())) {
                throw damaged(place, "its checksum is " + checksum + ", and the log says " + part.checksum());
            }
        } catch (IOException e) {
            throw unreadable(place, e);
        }
    }

    private static String checksumOf(SeekableByteChannel file) throws IOException {
        HashStream64 hash = Hashing.xxh3_64().hashStream();
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(file.size() + 1, 1 << 18));
        while (file.read(buffer.clear()) >= 0) {
            hash.putBytes(buffer.array(), 0, buffer.position());
        }
        return HexFormat.of().toHexDigits(hash.getAsLong());
    }

    private JitlakeException damaged(String place, String how) {
        return new JitlakeException(storage.location(place) + ": the file is damaged: " + how);
    }

    public JitlakeException unreadable(String place, IOException e) {
        return new JitlakeException(storage.location(place) + ": cannot read it: " + JitlakeException.causeOf(e), e);
    }

    /** Deletes a part that no commit has added. */
    public void discard(String path) {
        try {
            storage.delete(atHome(path));
        } catch (IOException e) {
            // A file outside the log is invisible to readers, and the failure that led here is the one to report.
        }
    }
}
