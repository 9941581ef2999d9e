package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Source;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings a file that does not name its process ({@link Probe#beside}) together with the files of its family in its
 * folder: with those of its stem, or if there are none, with all.
 */
final class Neighbours {
    private record File(String affinity, String stem, boolean isNew) {
        boolean mayPartner(File nameless) {
            return !Probe.isBeside(affinity) && familyOf(affinity).equals(familyOf(nameless.affinity));
        }
    }

    private Neighbours() {}

    /** Sets of affinities whose files must be assembled together. */
    static List<Set<String>> of(List<Recognition.Found> found, Catalog catalog) {
        Map<String, Set<File>> byFolder = new LinkedHashMap<>();
        for (Recognition.Found one : found) {
            String name = one.trace().source().name();
            byFolder.computeIfAbsent(Group.folderOf(name), folder -> new LinkedHashSet<>())
                    .add(new File(one.trace().probe().affinity(), Source.stemOf(name), true));
        }
        List<Set<String>> sets = new ArrayList<>();
        byFolder.forEach((folder, files) -> {
            if (files.stream().anyMatch(file -> Probe.isBeside(file.affinity)) || catalog.hasNamelessFileIn(folder)) {
                for (FileEntry stored : catalog.inRunsIn(folder)) {
                    files.add(new File(String.valueOf(stored.row().affinity), Source.stemOf(stored.name()), false));
                }
                link(files, sets);
            }
        });
        return sets;
    }

    private static void link(Set<File> files, List<Set<String>> sets) {
        Map<String, List<File>> byStem = new LinkedHashMap<>();
        files.forEach(file ->
                byStem.computeIfAbsent(file.stem, stem -> new ArrayList<>()).add(file));
        List<File> alone = new ArrayList<>();
        for (File file : files) {
            if (Probe.isBeside(file.affinity)) {
                List<File> sameStem = byStem.getOrDefault(file.stem, List.of());
                if (sameStem.stream().anyMatch(other -> other.mayPartner(file))) {
                    join(List.of(file), sameStem, sets);
                } else {
                    alone.add(file);
                }
            }
        }
        if (!alone.isEmpty()) {
            join(alone, List.copyOf(files), sets);
        }
    }

    /** Two stored files have had their chance. */
    private static void join(List<File> nameless, List<File> others, List<Set<String>> sets) {
        List<File> partners = others.stream()
                .filter(other -> other.mayPartner(nameless.get(0)))
                .toList();
        boolean hasNewPartner = partners.stream().anyMatch(File::isNew);
        boolean hasNewNameless = nameless.stream().anyMatch(File::isNew);
        Set<String> affinities = new LinkedHashSet<>();
        partners.stream().filter(file -> file.isNew || hasNewNameless).forEach(file -> affinities.add(file.affinity));
        if (!affinities.isEmpty()) {
            nameless.stream()
                    .filter(file -> file.isNew || hasNewPartner)
                    .forEach(file -> affinities.add(file.affinity));
            sets.add(affinities);
        }
    }

    private static String familyOf(String affinity) {
        return affinity.substring(0, affinity.indexOf('/') + 1);
    }

    /**
     * Whether a new file and one that is gone are taken for strangers although one of them does not name its process.
     * Else a deleted file would hold up all that come to its folder later.
     */
    static boolean areStrangers(Source file, Probe probe, FileEntry gone) {
        boolean isNameless = Probe.isBeside(probe.affinity()) || Probe.isBeside(String.valueOf(gone.row().affinity));
        Instant start = probe.startedAt();
        Long lastWritten = gone.row().modifiedNs;
        return isNameless
                && (!file.stem().equals(Source.stemOf(gone.name()))
                        || (start != null && lastWritten != null && start.toEpochMilli() > lastWritten / 1_000_000));
    }
}
