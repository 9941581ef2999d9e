package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Transaction;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.schemas.UsageException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names for snapshots. They are in the log, so that a tag and a vacuum cannot cross. */
public final class Tags {
    private Tags() {}

    /**
     * Names a snapshot, which keeps it from every vacuum, and returns its commit.
     *
     * @param commitOrTag null for the latest
     */
    public static long add(Lake lake, String name, @Nullable String commitOrTag) {
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,99}") || name.matches("[0-9]+")) {
            throw new UsageException("'" + name + "' cannot be a tag: use up to 100 letters, digits, '.', '_' and '-',"
                    + " beginning with a letter or digit, and not digits alone");
        }
        return Transaction.run(lake, transaction -> {
            Snapshot base = transaction.base();
            long version = commitOrTag == null
                    ? base.version()
                    : transaction.history().find(commitOrTag).version();
            Long taken = base.tags().get(name);
            if (taken == null) {
                transaction.commit(setting(name, version));
            } else if (taken != version) {
                throw new UsageException("the tag '" + name + "' names commit " + taken + " already; to move it, first"
                        + " run 'jitlake lake tag --delete " + name + "'");
            }
            return version;
        });
    }

    /** Deletes a tag and returns the commit that it named. */
    public static long delete(Lake lake, String name) {
        return Transaction.run(lake, transaction -> {
            Long version = transaction.base().tags().get(name);
            if (version == null) {
                throw transaction.history().noTag(name);
            }
            transaction.commit(setting(name, 0));
            return version;
        });
    }

    private static Commit setting(String name, long version) {
        return new Commit(Commit.TAG, Instant.now(), List.of(), List.of(), Map.of(name, version), 0);
    }
}
