package dev.jitlake.schemas;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The hashes behind method, site and run ids. Lakes store them, so they must never change. */
public final class Ids {
    private static final Hasher64 XXH3 = Hashing.xxh3_64();

    private Ids() {}

    /** A {@code method_id}: the parts are the normalised type, name and signature, and what else tells methods apart. */
    public static long method(String... parts) {
        return XXH3.hashBytesToLong(String.join("\0", parts).getBytes(StandardCharsets.UTF_8));
    }

    /**
     * A {@code site_id}.
     *
     * @param parent the parent's site id, or the root's method id for a call in the root
     * @param offset the call's offset, or -1 if it is unknown
     * @param occurrence how many earlier sites share the other three values
     */
    public static long site(long parent, int offset, long callee, int occurrence) {
        return XXH3.hashLongLongLongToLong(parent, callee, (long) offset << 32 | occurrence);
    }

    /** A {@code run_id}, from a process's identity or a file's content hash. */
    public static String run(String... parts) {
        return HexFormat.of().toHexDigits(method(parts));
    }

    /** Stands for a text that may not be stored, so that different ones stay apart. A digest stands for itself. */
    public static String digest(String text) {
        return text.matches("#[0-9a-f]{8}") ? text : "#" + run(text).substring(0, 8);
    }
}
