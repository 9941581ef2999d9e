package dev.jitlake.ingest.catalog;

import java.util.Map;
import java.util.Set;

/** The value of {@code runs.reader_version}. */
public final class ReaderVersions {
    /**
     * By {@code files.format}, how often its reader has changed the rows that it gives, in a released version. Raising
     * a number makes {@code ingest --refresh} read that format's runs again.
     */
    private static final Map<String, Integer> CORRECTIONS = Map.ofEntries(
            Map.entry("hotspot-log", 1),
            Map.entry("hotspot-thread-log", 1),
            Map.entry("jfr", 1),
            Map.entry("hotspot-xlog", 1),
            Map.entry("hotspot-print", 1),
            Map.entry("nettrace", 1),
            Map.entry("inline-xml", 1),
            Map.entry("inline-tree", 1),
            Map.entry("inline-data-tree", 1),
            Map.entry("jmh-json", 1),
            Map.entry("disasm-summary", 1),
            Map.entry("openj9-text", 1),
            Map.entry("bdn-table", 1));

    private ReaderVersions() {}

    /** The version of a run that is read now from files of these formats. It rises with each of their readers. */
    public static int of(Set<String> formats) {
        int version = 2; // No reader of version 1 gave a run its configuration.
        for (String format : formats) {
            // A text of RyuJIT may hold several listings.
            for (String part : format.split("\\+", -1)) {
                version += CORRECTIONS.getOrDefault(part, 0);
            }
        }
        return version;
    }
}
