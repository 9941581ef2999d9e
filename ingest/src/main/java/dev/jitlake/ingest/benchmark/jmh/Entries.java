package dev.jitlake.ingest.benchmark.jmh;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import com.google.gson.stream.MalformedJsonException;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.schemas.Ids;
import java.io.EOFException;
import java.io.IOException;
import java.util.Set;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** The elements of a result file, one at a time. A file that is cut short ends after its last whole one. */
final class Entries {
    private static final Gson JSON = new GsonBuilder()
            .registerTypeAdapter(double.class, new Numbers())
            .registerTypeAdapter(Double.class, new Numbers())
            .create();

    private final Content content;
    private final JsonReader json;
    private int count;
    private boolean isExhausted;
    private boolean isCutShort;

    /** JMH writes what is not finite as a text. All of those become NaN. */
    private static final class Numbers extends TypeAdapter<Double> {
        private static final Set<String> NOT_FINITE = Set.of("NaN", "+INF", "-INF");

        @Override
        public Double read(JsonReader in) throws IOException {
            if (in.peek() != JsonToken.STRING) {
                return in.nextDouble();
            }
            String text = in.nextString();
            if (!NOT_FINITE.contains(text)) {
                throw new JsonParseException("a text in place of a number at " + in.getPreviousPath());
            }
            return Double.NaN;
        }

        @Override
        public void write(JsonWriter out, @Nullable Double value) throws IOException {
            out.value(String.valueOf(value));
        }
    }

    Entries(Content content) throws IOException {
        this.content = content;
        // The parser calls a text that ends within a token malformed, so only its asking for more shows the cut.
        json = new JsonReader(new ProxyReader(Lines.decode(content)) {
            @Override
            protected void afterRead(int chars) {
                isExhausted = chars < 0;
            }
        });
    }

    /** Equal for equal entries, however their files are spaced or encoded. */
    static String digest(Entry entry) {
        JsonObject json = JSON.toJsonTree(entry).getAsJsonObject();
        json.remove("jvmArgs");
        return Ids.run(JSON.toJson(json));
    }

    /** The next entry, or null once at the end. */
    @Nullable
    Entry next() throws IOException {
        try {
            if (count++ == 0) {
                json.beginArray();
            }
            if (!json.hasNext()) {
                json.endArray();
                if (!isAtEnd()) {
                    throw new CorruptTraceException(
                            content.source(), "text follows the array of results; keep each result file apart");
                }
                return null;
            }
            Entry entry = JSON.getAdapter(Entry.class).read(json);
            if (entry == null) {
                throw corrupt("it is null");
            }
            return entry;
        } catch (EOFException
                | MalformedJsonException
                | JsonParseException
                | IllegalStateException
                | NumberFormatException e) {
            if (isExhausted) {
                isCutShort = true;
                return null;
            }
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw corrupt(String.valueOf(cause.getMessage())
                    .replaceFirst("^Use JsonReader.* to accept ", "")
                    .replaceFirst("(?s)\\nSee .*", ""));
        }
    }

    private boolean isAtEnd() throws IOException {
        try {
            return json.peek() == JsonToken.END_DOCUMENT;
        } catch (MalformedJsonException e) {
            return false;
        }
    }

    boolean isCutShort() {
        return isCutShort;
    }

    /** A fault in the current entry. */
    CorruptTraceException corrupt(String cause) {
        return new CorruptTraceException(content.source(), "result " + count, cause);
    }
}
