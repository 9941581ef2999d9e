package dev.jitlake.ingest.jmh;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import dev.jitlake.ingest.benchmark.JsonText;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.Ids;
import java.io.IOException;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The elements of a result file, one at a time. A file that is cut short ends after its last whole one. */
final class Entries {
    private static final Gson JSON = new GsonBuilder()
            .registerTypeAdapter(double.class, new Numbers())
            .registerTypeAdapter(Double.class, new Numbers())
            .create();

    @FunctionalInterface
    interface Action {
        /** Takes an entry with its number from 1. */
        void accept(int number, Entry entry, Function<String, CorruptTraceException> fault) throws IOException;
    }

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

    private Entries() {}

    /** Equal for equal entries, however their files are spaced or encoded. */
    static String digest(Entry entry) {
        JsonObject json = JSON.toJsonTree(entry).getAsJsonObject();
        json.remove("jvmArgs");
        return Ids.run(JSON.toJson(json));
    }

    /** Returns false if the file is cut short. */
    static boolean forEach(Content content, Action action) throws IOException {
        int[] number = {1};
        Function<String, CorruptTraceException> fault =
                cause -> new CorruptTraceException(content.source(), "result " + number[0], cause);
        JsonText text = new JsonText(content);
        JsonText.Piece array = json -> {
            for (json.beginArray(); json.hasNext(); number[0]++) {
                Entry entry = JSON.getAdapter(Entry.class).read(json);
                if (entry == null) {
                    throw fault.apply("it is null");
                }
                action.accept(number[0], entry, fault);
            }
            json.endArray();
        };
        boolean isWhole = text.read(array, fault);
        if (isWhole && text.hasTrailingText()) {
            throw new CorruptTraceException(
                    content.source(), "text follows the array of results; keep each result file apart");
        }
        return isWhole;
    }
}
