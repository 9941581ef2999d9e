package dev.jitlake.ingest;

import dev.jitlake.ingest.FolderWalk.Folder;
import dev.jitlake.ingest.FolderWalk.Listing;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Walks the paths of an ingest, one level of folders at a time so that a cluster can share the listing. */
final class Discovery {
    private Discovery() {}

    /** The files, sorted by path. One that cannot be looked at is among them, and fails when it is opened. */
    static List<Source> find(List<String> locations, FolderWalk walk, Crew crew) {
        List<List<Source>> byLocation = new ArrayList<>();
        List<Folder> level = new ArrayList<>();
        Map<String, Setting> ofParents = new HashMap<>();
        for (String location : locations) {
            List<Source> files = new ArrayList<>();
            try {
                Stores.Entry entry = walk.stores().describe(location);
                Setting setting = walk.ofTarget(entry, ofParents)
                        .with(ofParents.computeIfAbsent(Source.folderOf(entry.location()), walk::within));
                if (entry.kind() == Stores.Kind.FOLDER) {
                    level.add(new Folder(
                            byLocation.size(), entry.location(), setting.with(FolderWalk.ofName(entry.location())), List.of(entry.key())));
                } else {
                    walk.add(entry, setting.with(walk.given()), files);
                }
            } catch (IOException e) {
                throw new JitlakeException(location + ": " + JitlakeException.causeOf(e), e);
            }
            byLocation.add(files);
        }
        while (!level.isEmpty()) {
            List<Listing> listings = crew.each("Listing", level, walk);
            level = new ArrayList<>();
            for (Listing listing : listings) {
                byLocation.get(listing.origin()).addAll(listing.files());
                level.addAll(listing.folders());
            }
        }
        return distinct(byLocation);
    }

    /** A file below several of the locations has the labels that it got from the first. */
    private static List<Source> distinct(List<List<Source>> byLocation) {
        List<Source> all = new ArrayList<>();
        byLocation.forEach(all::addAll);
        all.sort(Comparator.comparing(Source::path));
        List<Source> distinct = new ArrayList<>();
        for (Source file : all) {
            if (distinct.isEmpty() || !distinct.get(distinct.size() - 1).path().equals(file.path())) {
                distinct.add(file);
            }
        }
        return distinct;
    }
}
