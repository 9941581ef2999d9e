package dev.jitlake.ingest.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the few of some files that another is worth comparing with. Only the nearest in each role are taken under each
 * posting, so that the work stays linear where thousands of processes have one pid, or compile the same methods.
 */
public final class KeyIndex {
    private static final int NEIGHBOURS = 8;
    private static final int MAX_EQUALS = 32;
    private static final Comparator<Entry> ORDER = Comparator.comparingDouble((Entry entry) -> entry.posting.position())
            .thenComparing(entry -> entry.file.name);

    private record Entry(MatchKey.Posting posting, KeyedFile file) {}

    /** By reader and bucket, and then by role. */
    private final Map<List<Object>, Map<String, List<Entry>>> buckets = new HashMap<>();

    private final Map<String, List<KeyedFile>> byIdentityOrName = new HashMap<>();

    private final Map<List<Object>, Integer> fitting = new HashMap<>();

    public KeyIndex(Collection<KeyedFile> files) {
        for (KeyedFile file : files) {
            for (MatchKey.Posting posting : postings(file)) {
                buckets.computeIfAbsent(List.of(file.key.reader(), posting.bucket()), unused -> new TreeMap<>())
                        .computeIfAbsent(file.key.role, unused -> new ArrayList<>(1))
                        .add(new Entry(posting, file));
            }
            for (String text : List.of(file.identity, file.lastingName)) {
                byIdentityOrName
                        .computeIfAbsent(text, unused -> new ArrayList<>(1))
                        .add(file);
            }
        }
        buckets.values().forEach(byRole -> byRole.values().forEach(entries -> entries.sort(ORDER)));
    }

    private static List<MatchKey.Posting> postings(KeyedFile file) {
        List<MatchKey.Posting> postings = new ArrayList<>(file.key.postings());
        postings.add(new MatchKey.Posting(file.folder, 0));
        postings.add(new MatchKey.Posting(file.stem, 0));
        file.key.prefixes.digests().forEach((count, digest) -> postings.add(new MatchKey.Posting(digest, 0)));
        return postings;
    }

    Set<KeyedFile> near(KeyedFile file) {
        Set<KeyedFile> near = new LinkedHashSet<>();
        for (MatchKey.Posting posting : postings(file)) {
            for (List<Entry> entries : buckets.getOrDefault(List.of(file.key.reader(), posting.bucket()), Map.of())
                    .values()) {
                int at = Collections.binarySearch(entries, new Entry(posting, file), ORDER);
                int middle = at < 0 ? -at - 1 : at;
                for (Entry entry : entries.subList(
                        Math.max(0, middle - NEIGHBOURS), Math.min(entries.size(), middle + NEIGHBOURS))) {
                    if (Math.abs(entry.posting.position() - posting.position())
                            <= Math.max(entry.posting.reach(), posting.reach())) {
                        near.add(entry.file);
                    }
                }
            }
        }
        near.remove(file);
        return near;
    }

    /** The files that may be a copy or another state of one. */
    public Set<KeyedFile> statesOf(KeyedFile file) {
        Set<KeyedFile> states = new LinkedHashSet<>(byIdentityOrName.getOrDefault(file.identity, List.of()));
        byIdentityOrName.getOrDefault(file.lastingName, List.of()).stream()
                .filter(file::mayHaveGrownInto)
                .forEach(states::add);
        if (file.key.prefixes.records() > 0) {
            near(file).stream().filter(other -> Planner.beginAlike(file, other)).forEach(states::add);
        }
        states.removeIf(other -> !other.key.reader().equals(file.key.reader()));
        return states;
    }

    /** Whether a file may be the partner of one of these, where only opening a file of format 1 could tell. */
    public boolean mayPairUnseen(KeyedFile file) {
        return near(file).stream().anyMatch(other -> Planner.mayPairUnseen(file, other));
    }

    /**
     * Whether a stored file is worth planning with these. Of the many that can fit one of them equally well, as repeats do,
     * only the first are.
     */
    public boolean shortlists(KeyedFile stored) {
        boolean isWanted = !statesOf(stored).isEmpty()
                || byIdentityOrName.containsKey(StepsKey.traceOf(stored.identity))
                || byIdentityOrName.containsKey(StepsKey.identityFor(stored.identity));
        for (KeyedFile file : near(stored)) {
            if (Planner.mayPair(stored, file)) {
                List<Object> rank = List.of(file, file.nearness(stored), MatchKey.evidence(stored.key, file.key));
                // A log of benchmarks has a partner for each of its classes.
                isWanted |= fitting.merge(rank, 1, Integer::sum) <= MAX_EQUALS + 8 * file.key.richness();
            }
        }
        return isWanted;
    }
}
