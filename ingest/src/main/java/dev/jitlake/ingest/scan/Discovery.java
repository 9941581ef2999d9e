package dev.jitlake.ingest.scan;

import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.scan.FolderWalk.Folder;
import dev.jitlake.ingest.scan.FolderWalk.Listing;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Walks the paths of an ingest, one level of folders at a time so that a cluster can share the listing. */
public final class Discovery {
    private Discovery() {}

    /**
     * The files, sorted by path. One that cannot be looked at is among them, and fails when it is opened.
     *
     * @param list applies the walk to each folder of a level
     */
    public static List<Source> find(
            List<String> locations, FolderWalk walk, Function<List<Folder>, List<Listing>> list) {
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
                            byLocation.size(),
                            entry.location(),
                            setting.with(FolderWalk.ofName(entry.location())),
                            List.of(entry.key())));
                } else {
                    walk.add(entry, setting.with(walk.given()), files);
                }
            } catch (IOException e) {
                throw new JitlakeException(location + ": " + JitlakeException.causeOf(e), e);
            }
            byLocation.add(files);
        }
        while (!level.isEmpty()) {
            List<Listing> listings = list.apply(level);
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
        Map<String, Source> byPath = new TreeMap<>();
        byLocation.forEach(files -> files.forEach(file -> byPath.putIfAbsent(file.path(), file)));
        return List.copyOf(byPath.values());
    }
}
