package dev.jitlake.capture.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.HexFormat;

/** Short stand-ins for text that is too long or too private to be written out. */
public final class Digests {
    private Digests() {}

    public static String of(String text) {
        return HexFormat.of().toHexDigits(Hashing.xxh3_64().hashBytesToLong(text.getBytes(UTF_8)));
    }
}
