package dev.jitlake.ingest.plan;

import com.carrotsearch.hppc.LongHashSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Divides files into runs. Pairs are made in the order of their evidence, then of their clocks, and last of their names.
 * No run gets two files that contradict each other, and where two such have an equal claim, neither wins.
 *
 * <p>Take two repeats of a deterministic program, with logs A and B and the console of A. All three list the same
 * compiles. The console's stamps fit A better, so these two pair first. B then stays alone, as a process has one log. A
 * console without stamps would fit both alike: it joins the log that it lies beside, or else neither.
 */
public final class Planner {
    /** So many files in each role speak for a run, which may have thousands of chunks. */
    private static final int WITNESSES = 16;

    private static final Comparator<KeyedFile> RICHEST_FIRST = Comparator.comparingDouble(
                    (KeyedFile file) -> -file.key.richness())
            .thenComparing(file -> file.identity)
            .thenComparing(file -> file.name);

    /** Excerpts come last and one by one, when the files that hold them have found each other. */
    private static final Comparator<Pair> BEST_FIRST = Comparator.comparingInt(
                    (Pair pair) -> pair.evidence.isExcerpt() ? pair.poorer.position : -1)
            .thenComparingDouble(pair -> -pair.evidence.agreement())
            .thenComparing(pair -> !pair.evidence.isSimultaneous())
            .thenComparing(Pair::nearness, Comparator.reverseOrder())
            .thenComparing(pair -> pair.richer.file.isAbsent() || pair.poorer.file.isAbsent());

    private record Pair(Node richer, Node poorer, Evidence.For evidence, Nearness nearness) {
        Node other(Node end) {
            return end.equals(richer) ? poorer : richer;
        }
    }

    private static final class Node {
        final KeyedFile file;
        final int position;

        /** The roles in which several files had an equal claim to it. */
        final Set<String> contestedRoles = new HashSet<>(0);

        boolean isPlacedExcerpt;

        /** For the first of a run, the keys that speak for it. */
        final List<KeyedFile> witnesses = new ArrayList<>(1);

        Node(KeyedFile file, int position) {
            this.file = file;
            this.position = position;
            witnesses.add(file);
        }
    }

    private record Doubt(Node about, String message) {}

    private final List<Node> nodes = new ArrayList<>();
    private final Map<KeyedFile, Node> byFile = new HashMap<>();
    private final Map<Node, Doubt> doubts = new HashMap<>();
    private final DisjointSets runs;
    private final DisjointSets groups;

    /** @param pieces the files that a runtime cut one output into, such as the parts of a rotated log */
    public Planner(Collection<KeyedFile> files, Collection<List<KeyedFile>> pieces) {
        files.stream().sorted(RICHEST_FIRST).forEach(file -> nodes.add(new Node(file, nodes.size())));
        nodes.forEach(node -> byFile.put(node.file, node));
        runs = new DisjointSets(nodes.size());
        groups = new DisjointSets(nodes.size());
        pieces.forEach(this::joinAll);
        sharing(file -> StepsKey.traceOf(file.identity)).forEach(this::joinAll);
        for (List<KeyedFile> stored : sharing(file -> file.storedRun)) {
            linkAll(stored);
            if (stored.stream().anyMatch(KeyedFile::isAbsent)) {
                joinAll(stored); // That run cannot be read again, so it stays as it is.
            }
        }
        sharing(file -> file.key.reader() + file.lastingName).stream()
                .filter(named -> named.stream().anyMatch(file -> file.identity.startsWith(KeyedFile.TENTATIVE)))
                .forEach(this::linkAll);
        Map<Pair, List<Pair>> byRank = new TreeMap<>(BEST_FIRST);
        if (files.size() > 1) { // Most groups are one file, and an index costs more than all the rest.
            pairs(new KeyIndex(files))
                    .forEach(pair -> byRank.computeIfAbsent(pair, first -> new ArrayList<>())
                            .add(pair));
        }
        byRank.values().forEach(this::settle);
        doubts.keySet()
                .removeAll(runs().stream()
                        .filter(run -> run.stream()
                                        .map(file -> file.key.role)
                                        .distinct()
                                        .count()
                                > 1)
                        .flatMap(List::stream)
                        .map(this::nodeOf)
                        .collect(Collectors.toSet()));
        doubts.forEach((node, doubt) -> link(node, doubt.about));
    }

    public List<List<KeyedFile>> runs() {
        return runs.sets(at -> nodes.get(at).file);
    }

    /** The files in sets that can be read apart: each has the runs, copies and rivals of all its files. */
    public List<List<KeyedFile>> groups() {
        return groups.sets(at -> nodes.get(at).file);
    }

    /** Why a file that might have had a partner has none. */
    public @Nullable String doubtAbout(KeyedFile file) {
        Doubt doubt = doubts.get(nodeOf(file));
        return doubt == null ? null : doubt.message;
    }

    static boolean beginAlike(KeyedFile a, KeyedFile b) {
        return a.key.prefixes.begin(b.key.prefixes) || b.key.prefixes.begin(a.key.prefixes);
    }

    static boolean mayPair(KeyedFile a, KeyedFile b) {
        return mayPairUnseen(a, b)
                || (MatchKey.evidence(a.key, b.key) instanceof Evidence.For evidence && suffices(evidence, a, b));
    }

    static boolean mayPairUnseen(KeyedFile a, KeyedFile b) {
        return needsKey(a, b) || needsKey(b, a);
    }

    private static boolean lacksKey(KeyedFile file) {
        return file.key instanceof FirstFormatKey && !file.isAbsent();
    }

    /** Whether a file was stored without its key, and is worth opening for it. */
    private static boolean needsKey(KeyedFile stored, KeyedFile other) {
        return !stored.isAbsent()
                && stored.key instanceof FirstFormatKey key
                && key.mayMatch(other.key, stored.nearness(other));
    }

    /** A file that is gone or dropped must not hold up every later repeat of its program. */
    private static boolean suffices(Evidence.For evidence, KeyedFile a, KeyedFile b) {
        Nearness nearness = a.nearness(b);
        if (evidence.isConclusive() || !(a.isAbsent() || b.isAbsent())) {
            return nearness.isAtLeast(evidence.needs());
        }
        return nearness.isAtLeast(evidence.needs())
                && nearness.isAtLeast(Nearness.FIRST_WORD)
                && !startsAfter(a, b)
                && !startsAfter(b, a);
    }

    private static boolean startsAfter(KeyedFile file, KeyedFile absent) {
        return absent.absentSince != null && file.key.startMs > absent.absentSince.toEpochMilli();
    }

    private List<Pair> pairs(KeyIndex index) {
        List<Pair> pairs = new ArrayList<>();
        LongHashSet seen = new LongHashSet();
        for (Node node : nodes) {
            for (KeyedFile file : index.near(node.file)) {
                int richer = Math.min(node.position, nodeOf(file).position);
                int poorer = Math.max(node.position, nodeOf(file).position);
                if (!runs.areJoined(richer, poorer) && seen.add((long) richer << Integer.SIZE | poorer)) {
                    consider(nodes.get(richer), nodes.get(poorer), pairs);
                }
            }
        }
        return pairs;
    }

    private void consider(Node richer, Node poorer, List<Pair> pairs) {
        KeyedFile a = richer.file;
        KeyedFile b = poorer.file;
        if (beginAlike(a, b) || mayPairUnseen(a, b)) {
            link(richer, poorer);
        }
        if (lacksKey(a)
                || lacksKey(b)
                || (a.storedRun != null && b.storedRun != null && (a.isAbsent() || b.isAbsent()))) {
            return;
        }
        Evidence evidence = MatchKey.evidence(a.key, b.key);
        if (evidence == Evidence.AGAINST && a.key.role.equals(b.key.role)) {
            return; // Nearly all pairs: the logs of two processes.
        }
        Nearness nearness = a.nearness(b);
        if (evidence instanceof Evidence.For agreed && suffices(agreed, a, b)) {
            pairs.add(new Pair(richer, poorer, agreed, nearness));
            if (nearness == Nearness.NAME) {
                link(richer, poorer); // A better claim may turn out to be that of a file that is gone.
            }
        } else if (!a.isAbsent() && !b.isAbsent() && !a.key.role.equals(b.key.role)) {
            if (evidence instanceof Evidence.For && nearness.isAtLeast(Nearness.FOLDER)) {
                doubt(
                        richer,
                        poorer,
                        "stays a run of its own: it fits %s, but so might a file of another process;"
                                + " to join the two, give both the same name up to the extension");
            } else if (evidence == Evidence.AGAINST && nearness == Nearness.NAME) {
                doubt(richer, poorer, "not paired with %s, whose content is of another process");
            }
        }
    }

    private void doubt(Node a, Node b, String message) {
        doubts.putIfAbsent(a, new Doubt(b, message.formatted(b.file.name)));
        doubts.putIfAbsent(b, new Doubt(a, message.formatted(a.file.name)));
    }

    /** Makes those pairs of one rank that no other of them contests. */
    private void settle(List<Pair> equals) {
        List<Pair> open = equals.stream().filter(this::isOpen).toList();
        Map<Node, List<Pair>> byEnd = new LinkedHashMap<>();
        for (Pair pair : open) {
            byEnd.computeIfAbsent(pair.richer, unused -> new ArrayList<>()).add(pair);
            byEnd.computeIfAbsent(pair.poorer, unused -> new ArrayList<>()).add(pair);
        }
        byEnd.forEach((end, claims) -> {
            List<Pair> some = claims.subList(0, Math.min(claims.size(), WITNESSES));
            List<Pair> contested = claims.stream()
                    .filter(claim -> some.stream().anyMatch(other -> areRivals(claim, other, end)))
                    .toList();
            if (!contested.isEmpty()) {
                refuse(end, contested.stream().map(claim -> claim.other(end)).toList());
                end.isPlacedExcerpt |= contested.get(0).evidence.isExcerpt();
            }
        });
        for (Pair pair : open) {
            if (isOpen(pair)) {
                join(pair.richer, pair.poorer);
            }
        }
        open.forEach(pair -> pair.poorer.isPlacedExcerpt |= pair.evidence.isExcerpt());
    }

    private boolean areRivals(Pair claim, Pair other, Node end) {
        return !runs.areJoined(claim.other(end).position, other.other(end).position)
                && (claim.evidence.isExcerpt() || contradict(claim.other(end), other.other(end)));
    }

    private void refuse(Node end, List<Node> rivals) {
        String names =
                rivals.stream().map(rival -> rival.file.name).sorted().limit(3).collect(Collectors.joining(" and "));
        doubts.put(end, new Doubt(rivals.get(0), "stays a run of its own: " + names + " fit it equally well"));
        for (Node rival : rivals) {
            end.contestedRoles.add(rival.file.key.role);
            link(end, rival);
        }
    }

    private boolean isOpen(Pair pair) {
        if (pair.evidence.isExcerpt()
                ? pair.poorer.isPlacedExcerpt
                : pair.richer.contestedRoles.contains(pair.poorer.file.key.role)
                        || pair.poorer.contestedRoles.contains(pair.richer.file.key.role)) {
            return false;
        }
        return runs.areJoined(pair.richer.position, pair.poorer.position) || !contradict(pair.richer, pair.poorer);
    }

    private boolean contradict(Node one, Node other) {
        List<KeyedFile> others = runOf(other).witnesses;
        return runOf(one).witnesses.stream()
                .anyMatch(own ->
                        others.stream().anyMatch(theirs -> MatchKey.evidence(own.key, theirs.key) == Evidence.AGAINST));
    }

    private void join(Node one, Node other) {
        if (runs.areJoined(one.position, other.position)) {
            return;
        }
        List<KeyedFile> all = Stream.concat(runOf(one).witnesses.stream(), runOf(other).witnesses.stream())
                .toList();
        runs.join(one.position, other.position);
        link(one, other);
        Map<String, Integer> counts = new HashMap<>();
        runOf(one).witnesses.clear();
        all.stream()
                .filter(file -> counts.merge(file.key.role, 1, Integer::sum) <= WITNESSES)
                .forEach(runOf(one).witnesses::add);
    }

    private void link(Node one, Node other) {
        groups.join(one.position, other.position);
    }

    private void joinAll(List<KeyedFile> files) {
        files.forEach(file -> join(nodeOf(files.get(0)), nodeOf(file)));
    }

    private void linkAll(List<KeyedFile> files) {
        files.forEach(file -> link(nodeOf(files.get(0)), nodeOf(file)));
    }

    /** The files in sets that have one value in common; those without any are left out. */
    private Collection<List<KeyedFile>> sharing(Function<KeyedFile, @Nullable String> value) {
        Map<@Nullable String, List<KeyedFile>> sets = new LinkedHashMap<>();
        nodes.forEach(node -> sets.computeIfAbsent(value.apply(node.file), unused -> new ArrayList<>())
                .add(node.file));
        sets.remove(null);
        return sets.values();
    }

    private Node runOf(Node node) {
        return nodes.get(runs.root(node.position));
    }

    private Node nodeOf(KeyedFile file) {
        return Objects.requireNonNull(byFile.get(file));
    }
}
