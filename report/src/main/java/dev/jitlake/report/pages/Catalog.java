package dev.jitlake.report.pages;

import dev.jitlake.report.html.Html;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers each method that a page or tree names, with or without a page of its own. Names are stored once. */
final class Catalog {
    final Pack texts = new Pack("texts");
    final Pack methods = new Pack("methods");

    private record Key(String runId, long methodId) {}

    private final Map<String, Integer> textNumbers = new HashMap<>();
    private final Map<Key, Integer> methodNumbers = new HashMap<>();
    private final Map<String, Integer> runNumbers = new LinkedHashMap<>();

    int number(String runId, long methodId, String name, @Nullable String signature) {
        return methodNumbers.computeIfAbsent(
                new Key(runId, methodId),
                key -> methods.add(List.of(
                        text(name),
                        text(Objects.toString(signature, "")),
                        runNumbers.computeIfAbsent(runId, id -> runNumbers.size()),
                        // A script would round so large a number.
                        Long.toString(methodId))));
    }

    /** The runs of the methods, in the order of their numbers. */
    List<String> runs() {
        return List.copyOf(runNumbers.keySet());
    }

    private int text(String text) {
        return textNumbers.computeIfAbsent(Html.label(text), texts::add);
    }
}
