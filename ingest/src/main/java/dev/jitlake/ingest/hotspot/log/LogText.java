package dev.jitlake.ingest.hotspot.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.jvm.Escapes;

/** Undoes the log's two escapes: XML's five entities, and the VM's own {@link Escapes}. */
final class LogText {
    private LogText() {}

    static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf('&') >= 0) {
            text = text.replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("&apos;", "'")
                    .replace("&quot;", "\"")
                    .replace("&amp;", "&");
        }
        return Escapes.undo(text);
    }
}
