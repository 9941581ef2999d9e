package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Family;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.schemas.FileStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * New traces that may belong to one run, and the stored runs that they may belong to. No trace outside the group can
 * be a copy or a partner of one inside it, so groups are read independently.
 */
record Group(Family family, List<Trace> traces, Set<String> storedRuns) {
    /** A new trace, or a stored file. */
    private record Member(
            Recognition.@Nullable Found found,
            @Nullable FileEntry stored,
            @Nullable Instant start,
            String folder) {
        String affinity() {
            return found != null
                    ? found.trace().probe().affinity()
                    : String.valueOf(Objects.requireNonNull(stored).row().affinity);
        }
    }

    /** The groups, the largest first so that the threads finish together. */
    static List<Group> of(List<Recognition.Found> found, Catalog catalog) {
        Map<String, List<Member>> byAffinity = new LinkedHashMap<>();
        for (Recognition.Found one : found) {
            Trace trace = one.trace();
            byAffinity
                    .computeIfAbsent(Probe.kinOf(trace.probe().affinity()), affinity -> new ArrayList<>())
                    .add(new Member(
                            one,
                            null,
                            trace.probe().startedAt(),
                            folderOf(trace.source().name())));
        }
        for (Recognition.Found one : found) {
            for (FileEntry original :
                    catalog.ownedWithIdentity(one.trace().probe().identity())) {
                byAffinity.computeIfAbsent(
                        Probe.kinOf(String.valueOf(original.row().affinity)), affinity -> new ArrayList<>());
            }
        }
        List<Set<String>> neighbours = Neighbours.of(found, catalog);
        neighbours.forEach(
                set -> set.forEach(affinity -> byAffinity.computeIfAbsent(affinity, key -> new ArrayList<>())));
        byAffinity.forEach((affinity, members) -> {
            for (FileEntry stored : catalog.inRuns(affinity)) {
                members.add(new Member(null, stored, stored.row().startedAt, folderOf(stored.name())));
            }
        });
        List<Group> groups = new ArrayList<>();
        for (List<Member> members : joinAffinities(byAffinity, neighbours)) {
            boolean isSketched =
                    members.stream().allMatch(member -> member.affinity().startsWith(Probe.SKETCHED));
            groups.addAll(isSketched ? splitBySketch(members) : split(members));
        }
        groups.sort(Comparator.comparingLong(Group::diskBytes).reversed());
        return groups;
    }

    static long traceCount(List<Group> groups) {
        long count = 0;
        for (Group group : groups) {
            count += group.traces.size();
        }
        return count;
    }

    static String folderOf(String name) {
        return Source.folderOf(Probe.Slice.wholeOf(name));
    }

    long diskBytes() {
        long bytes = 0;
        for (Trace trace : traces) {
            bytes += trace.source().diskBytes();
        }
        return bytes;
    }

    /** Where affinity comes from a file's name, a renamed copy has another; so do the files of one stored run. */
    private static Collection<List<Member>> joinAffinities(
            Map<String, List<Member>> members, List<Set<String>> neighbours) {
        List<List<Member>> byAffinity = List.copyOf(members.values());
        Links links = new Links(byAffinity.size());
        Map<String, Integer> positions = new HashMap<>();
        members.keySet().forEach(affinity -> positions.put(affinity, positions.size()));
        for (Set<String> set : neighbours) {
            int first = Objects.requireNonNull(positions.get(set.iterator().next()));
            set.forEach(affinity -> links.join(first, positions, affinity));
        }
        Map<String, Integer> firsts = new HashMap<>();
        for (int i = 0; i < byAffinity.size(); i++) {
            for (Member member : byAffinity.get(i)) {
                link(member, i, links, firsts);
            }
        }
        Map<Integer, List<Member>> joined = new LinkedHashMap<>();
        for (int i = 0; i < byAffinity.size(); i++) {
            joined.computeIfAbsent(links.root(i), root -> new ArrayList<>()).addAll(byAffinity.get(i));
        }
        return joined.values();
    }

    private static void link(Member member, int at, Links links, Map<String, Integer> byRunOrIdentity) {
        if (member.stored != null) {
            links.join(at, byRunOrIdentity, "run " + member.stored.runId());
            links.join(at, byRunOrIdentity, "identity " + member.stored.row().identity);
        } else if (member.found != null) {
            links.join(
                    at,
                    byRunOrIdentity,
                    "identity " + member.found.trace().probe().identity());
        }
    }

    private static Collection<Group> splitBySketch(List<Member> members) {
        Links links = new Links(members.size());
        Map<String, Integer> byRunOrIdentity = new HashMap<>();
        for (int i = 0; i < members.size(); i++) {
            link(members.get(i), i, links, byRunOrIdentity);
        }
        members.stream()
                .map(Member::found)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(found -> found.family()
                        .relate(members.stream().map(Member::affinity).toList(), links::join));
        return collect(members, links);
    }

    private static Collection<Group> split(List<Member> members) {
        members.sort(Comparator.comparing(Member::start, Comparator.nullsLast(Comparator.naturalOrder())));
        Links links = new Links(members.size());
        Map<String, Integer> untimedByFolder = new HashMap<>();
        Map<String, Integer> byRunOrIdentity = new HashMap<>();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            Instant before = i == 0 ? null : members.get(i - 1).start;
            if (member.start == null) {
                links.join(i, untimedByFolder, member.folder);
            } else if (before != null && Probe.sameStart(before, member.start)) {
                links.join(i, i - 1);
            }
            link(member, i, links, byRunOrIdentity);
        }
        joinUntimed(members, links, untimedByFolder);
        return collect(members, links);
    }

    /** A file without a start time goes with the files of its folder, or, if those have none either, with any. */
    private static void joinUntimed(List<Member> members, Links links, Map<String, Integer> untimedByFolder) {
        Map<String, Integer> alone = new HashMap<>(untimedByFolder);
        List<Integer> open = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            if (member.start != null) {
                Integer untimed = untimedByFolder.get(member.folder);
                if (untimed != null) {
                    links.join(i, untimed);
                    alone.remove(member.folder);
                }
                if (member.stored == null || member.stored.row().status == FileStatus.PARTIAL) {
                    open.add(i);
                }
            }
        }
        if (!alone.isEmpty() && !open.isEmpty()) {
            open.addAll(alone.values());
            for (int i : open) {
                links.join(i, open.get(0));
            }
        }
    }

    private static Collection<Group> collect(List<Member> members, Links links) {
        Map<Integer, Group> groups = new LinkedHashMap<>();
        for (int i = 0; i < members.size(); i++) {
            Recognition.Found found = members.get(i).found;
            if (found != null) {
                groups.computeIfAbsent(
                                links.root(i), root -> new Group(found.family(), new ArrayList<>(), new TreeSet<>()))
                        .traces
                        .add(found.trace());
            }
        }
        for (int i = 0; i < members.size(); i++) {
            FileEntry stored = members.get(i).stored;
            Group group = groups.get(links.root(i));
            if (stored != null && group != null) {
                group.storedRuns.add(Objects.requireNonNull(stored.runId()));
            }
        }
        for (Group group : groups.values()) {
            group.traces.sort(Comparator.comparing(trace -> trace.source().name()));
        }
        return groups.values();
    }

    /** Disjoint sets over the members' positions. */
    private static final class Links {
        private final int[] parents;

        Links(int size) {
            parents = IntStream.range(0, size).toArray();
        }

        int root(int member) {
            int at = member;
            while (parents[at] != at) {
                parents[at] = parents[parents[at]];
                at = parents[at];
            }
            return at;
        }

        void join(int a, int b) {
            parents[root(a)] = root(b);
        }

        /** Joins a member with the first that had the same key. */
        void join(int member, Map<String, Integer> firsts, String key) {
            join(member, firsts.computeIfAbsent(key, unused -> member));
        }
    }
}
