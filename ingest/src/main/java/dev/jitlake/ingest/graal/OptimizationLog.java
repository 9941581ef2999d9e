package dev.jitlake.ingest.graal;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.VirtualCall.Receiver;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the compilations of an optimization log, each a line of JSON, from among any other output. */
final class OptimizationLog {
    /** Graal promises profdiff that a line begins just so. */
    static final Pattern START = Pattern.compile(
            "\\{\"methodName\": ?\"([^\"]{1,4096}+)\", ?\"compilationId\": ?\"([0-9]{1,9})\", ?\"inliningTree\": ?");

    /** With source positions, each optimization of a large compile repeats its whole inline path. */
    private static final int MAX_LINE_CHARS = 1 << 26;

    /** Within Gson's limit on nesting, which the version that Spark brings neither has nor lets us set. */
    static final int MAX_DEPTH = 120;

    /**
     * A node of Graal's tree.
     *
     * @param reason the last of its reasons, since each phase adds its own
     * @param isAlive whether the compiled code still makes the call
     * @param receivers the profile, which Graal prints only for an indirect call
     */
    record Call(
            @Nullable PrintedMethod callee,
            int offset,
            boolean isInlined,
            @Nullable String reason,
            boolean isIndirect,
            boolean isAlive,
            List<Receiver> receivers,
            List<Call> calls) {}

    private final Lines lines;
    private final Map<String, @Nullable PrintedMethod> names = new HashMap<>();
    private String line = "";
    private int treeStart;
    private int compileId;
    private @Nullable PrintedMethod root;

    OptimizationLog(Content content) throws IOException {
        lines = new Lines(content, MAX_LINE_CHARS);
    }

    /** Moves to the next line, and returns false at the end. */
    boolean nextLine() throws IOException {
        String next = lines.next();
        line = next == null ? "" : next;
        int at = line.indexOf("{\"methodName\":");
        Matcher start = START.matcher(line).region(Math.max(at, 0), line.length());
        root = at >= 0 && start.lookingAt() ? method(start.group(1)) : null;
        if (root != null) {
            compileId = Integer.parseInt(start.group(2));
            treeStart = start.end();
        }
        return next != null;
    }

    String line() {
        return line;
    }

    /** The method that the line's compilation is of; null on any other line. */
    @Nullable
    PrintedMethod root() {
        return root;
    }

    int compileId() {
        return compileId;
    }

    boolean isOsr() {
        return line.contains("\"OnStackReplacementPhase\"");
    }

    /** Whether the text, read to its end, stopped within a line. */
    boolean isCutShort() {
        return lines.isCutShort();
    }

    String position() {
        return lines.position();
    }

    /** The line's inline tree; null if it is cut short, damaged or too deep. */
    @Nullable
    Call tree() {
        JsonReader json = new JsonReader(new StringReader(line.substring(treeStart)));
        json.setStrictness(Strictness.LENIENT); // A profile's probability may be NaN.
        try {
            return call(json, 0);
        } catch (IOException | JsonParseException | IllegalStateException | NumberFormatException e) {
            return null;
        }
    }

    private Call call(JsonReader json, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new MalformedJsonException("too deep");
        }
        PrintedMethod callee = null;
        int offset = CallSite.UNKNOWN;
        String reason = null;
        boolean isInlined = false;
        boolean isIndirect = false;
        boolean isAlive = true;
        List<Receiver> receivers = List.of();
        List<Call> calls = new ArrayList<>(0);
        json.beginObject();
        while (json.hasNext()) {
            String field = json.nextName();
            switch (json.peek() == JsonToken.NULL ? "" : field) {
                case "methodName" -> callee = method(json.nextString());
                case "callsiteBci" -> offset = Math.max(CallSite.UNKNOWN, json.nextInt());
                case "inlined" -> isInlined = json.nextBoolean();
                case "indirect" -> isIndirect = json.nextBoolean();
                case "alive" -> isAlive = json.nextBoolean();
                case "reason" -> {
                    for (json.beginArray(); json.hasNext(); ) {
                        reason = json.nextString();
                    }
                    json.endArray();
                }
                case "receiverTypeProfile" -> receivers = receivers(json);
                case "invokes" -> {
                    for (json.beginArray(); json.hasNext(); ) {
                        calls.add(call(json, depth + 1));
                    }
                    json.endArray();
                }
                default -> json.skipValue();
            }
        }
        json.endObject();
        return new Call(callee, offset, isInlined, reason, isIndirect, isAlive, receivers, calls);
    }

    /** Empty unless the profile is mature, and each type has a share. */
    private static List<Receiver> receivers(JsonReader json) {
        JsonObject profile = JsonParser.parseReader(json).getAsJsonObject();
        List<Receiver> receivers = new ArrayList<>();
        if (new JsonPrimitive(true).equals(profile.get("mature"))
                && profile.get("profiledTypes") instanceof JsonArray types) {
            for (JsonElement type : types) {
                if (!(type.getAsJsonObject().get("typeName") instanceof JsonPrimitive name
                        && type.getAsJsonObject().get("probability") instanceof JsonPrimitive share
                        && share.getAsDouble() >= 0)) {
                    return List.of();
                }
                receivers.add(new Receiver(JvmType.of(name.getAsString()), CallSite.UNKNOWN, share.getAsDouble()));
            }
        }
        return receivers;
    }

    private @Nullable PrintedMethod method(String text) {
        return names.computeIfAbsent(text, PrintedMethod::parse);
    }
}
