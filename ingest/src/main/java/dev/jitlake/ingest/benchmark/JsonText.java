package dev.jitlake.ingest.benchmark;

import com.google.gson.JsonParseException;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyReader;

/** A JSON text that is read a piece at a time, so that one that is cut short keeps its whole pieces. */
public final class JsonText {
    @FunctionalInterface
    public interface Piece {
        void read(JsonReader json) throws IOException;
    }

    private final JsonReader json;
    private boolean isExhausted;

    public JsonText(Content content) throws IOException {
        // The parser calls a text that ends within a token malformed, so only its asking for more shows the cut.
        json = new JsonReader(new ProxyReader(Lines.decode(content)) {
            @Override
            protected void afterRead(int chars) {
                isExhausted = chars < 0;
            }
        });
    }

    /** The first few kilobytes of a file as text. */
    public static String startOf(byte[] head) throws IOException {
        return IOUtils.toString(Lines.decode(new ByteArrayInputStream(head)));
    }

    /**
     * Returns false if the text ends within the piece.
     *
     * @param fault names the place of any other damage
     */
    public boolean read(Piece piece, Function<String, CorruptTraceException> fault) throws IOException {
        try {
            piece.read(json);
            return true;
        } catch (EOFException
                | MalformedJsonException
                | JsonParseException
                | IllegalStateException
                | NumberFormatException e) {
            if (isExhausted) {
                return false;
            }
            throw fault.apply(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage())
                            .replaceFirst("^Use JsonReader.* to accept ", "")
                            .replaceFirst("(?s)\\nSee .*", ""));
        }
    }

    /** Whether more stands after the outermost value, which must have been read. */
    public boolean hasTrailingText() throws IOException {
        try {
            return json.peek() != JsonToken.END_DOCUMENT;
        } catch (MalformedJsonException e) {
            return true;
        }
    }
}
