package dev.jitlake.ingest.steps;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.Strictness;
import dev.jitlake.ingest.plan.StepsKey;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.StepStatus;
import java.util.Locale;
import java.util.Objects;

/**
 * The first line of a steps file, whose format docs/formats.md states.
 *
 * @param trace the {@code files.identity} of the trace
 * @param roots the number of lines that follow, so that a cut between two of them shows
 */
public record StepsHeader(String format, int version, String runtime, String trace, int roots) {
    static final int VERSION = 1;

    /** Reads and writes the lines. */
    public static final Gson JSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .setStrictness(Strictness.STRICT)
            .disableHtmlEscaping()
            .registerTypeAdapter(StepStatus.class, (JsonSerializer<StepStatus>)
                    (status, type, context) -> new JsonPrimitive(Column.textOf(status)))
            .registerTypeAdapter(StepStatus.class, (JsonDeserializer<StepStatus>) (json, type, context) ->
                    StepStatus.valueOf(json.getAsString().toUpperCase(Locale.ROOT)))
            .registerTypeAdapter(Double.class, (JsonSerializer<Double>) (number, type, context) ->
                    number == number.longValue() ? new JsonPrimitive(number.longValue()) : new JsonPrimitive(number))
            .create();

    public StepsHeader {
        Objects.requireNonNull(runtime);
        Objects.requireNonNull(trace);
    }

    public StepsHeader(String runtime, String trace, int roots) {
        this(StepsKey.FORMAT, VERSION, runtime, trace, roots);
    }
}
