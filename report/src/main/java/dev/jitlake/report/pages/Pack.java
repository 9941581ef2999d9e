package dev.jitlake.report.pages;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.jitlake.report.html.Html;

/**
 * A list of JSON records, gzipped in chunks, so that a browser unpacks only the chunk with the record that it wants.
 * Each line of the text is a chunk: the number of its first record, a space, and base64. {@code catalog.js} reads it.
 */
final class Pack {
    /** Several times gzip's window, and still unpacked in a few milliseconds. */
    private static final int CHUNK_CHARACTERS = 200_000;

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    private final String name;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder chunk = new StringBuilder();
    private int records;
    private int firstOfChunk;

    /** As the template takes it. */
    record Packed(String name, String text) {}

    Pack(String name) {
        this.name = name;
    }

    /** Adds a record, and gives its number. */
    int add(Object record) {
        GSON.toJson(record, chunk.append(chunk.isEmpty() ? '[' : ','));
        records++;
        if (chunk.length() >= CHUNK_CHARACTERS) {
            endChunk();
        }
        return records - 1;
    }

    int records() {
        return records;
    }

    /** Without the open chunk, whose packed size is not yet known. */
    long bytes() {
        return text.length();
    }

    Packed finish() {
        if (!chunk.isEmpty()) {
            endChunk();
        }
        return new Packed(name, text.toString());
    }

    private void endChunk() {
        text.append(firstOfChunk)
                .append(' ')
                .append(Html.packed(chunk.append(']').toString()))
                .append('\n');
        chunk.setLength(0);
        firstOfChunk = records;
    }
}
