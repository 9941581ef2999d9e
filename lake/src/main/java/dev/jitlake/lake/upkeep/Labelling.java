package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.Transaction;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.UsageException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Changes the labels of stored runs.
 *
 * @param matched how many runs were selected
 * @param changed how many of them had other labels before
 */
public record Labelling(int matched, int changed) {
    /** Refuses a name that could not be told from a column in {@code --where}. */
    public static void checkKey(String key) {
        if (key.isEmpty() || key.equals("runtime") || key.equals("run_id")) {
            throw new UsageException("'" + key + "' cannot be the name of a label");
        }
    }

    /** Sets some labels of the runs that match, and removes others. */
    public static Labelling run(Lake lake, Selectors where, Map<String, String> set, Collection<String> remove) {
        for (String key : set.keySet()) {
            checkKey(key);
            if (remove.contains(key)) {
                throw new UsageException("the label '" + key + "' cannot be both set and removed");
            }
        }
        return Transaction.run(lake, transaction -> {
            Map<String, StoredRun> live = StoredRun.live(lake, transaction.base());
            Set<String> runs = StoredRun.select(where, live, Map.of());
            Map<String, Map<String, String>> changed = new HashMap<>();
            for (String run : runs) {
                Map<String, String> before =
                        Objects.requireNonNull(live.get(run)).facts().labels();
                Map<String, String> after = new TreeMap<>(before);
                remove.forEach(after::remove);
                after.putAll(set);
                if (!after.equals(before)) {
                    changed.put(run, after);
                }
            }
            if (!changed.isEmpty()) {
                commit(transaction, changed);
            }
            return new Labelling(runs.size(), changed.size());
        });
    }

    private static void commit(Transaction transaction, Map<String, Map<String, String>> labelsByRun) {
        for (Part part : transaction.base().parts(Table.RUNS, labelsByRun.keySet())) {
            transaction.rewrite(part, row -> {
                row.set("labels", labelsByRun.getOrDefault(row.runId(), row.textMap("labels")));
                return true;
            });
        }
        transaction.commit(Commit.LABEL, other -> true);
    }
}
