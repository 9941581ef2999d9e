package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.jvm.DecodeCache;
import dev.jitlake.schemas.HotSpotFlags;
import dev.jitlake.schemas.Ids;
import java.util.Map;

/** Looks up flags for the readers. */
final class JitFlags {
    /** Every recording lists the same thousand names. */
    private static final DecodeCache<Boolean> SEEN = new DecodeCache<>(14);

    private JitFlags() {}

    static boolean isListed(String name) {
        long hash = Ids.method(name);
        Boolean listed = SEEN.get(hash);
        return listed != null ? listed : SEEN.put(hash, HotSpotFlags.isListed(name));
    }

    static int integer(Map<String, String> flags, String name, int otherwise) {
        try {
            return flags.containsKey(name) ? Integer.parseInt(flags.get(name)) : otherwise;
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }
}
