package dev.jitlake.ingest.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.ingest.reader.Lines;
import java.util.regex.Pattern;

/** Tells which files are worth a search for benchmark results. */
public final class ResultFiles {
    /** HotSpot's logs, the bulk of most corpora, are passed on without being opened again. */
    private static final Pattern XML = Pattern.compile("<(\\?xml|hotspot_log|start_compile_thread)\\b");

    private static final int XML_SHOWS_WITHIN = 32;

    private ResultFiles() {}

    public static boolean mayBeginWith(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, XML_SHOWS_WITHIN), ISO_8859_1);
        return !XML.matcher(start).find() && Lines.isText(head);
    }
}
