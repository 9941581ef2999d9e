package dev.jitlake.report.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.report.html.Html;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads a report's packs, as its scripts do. */
public final class PackedPages {
    private final Document page;
    private final Map<String, List<JsonElement>> packs = new HashMap<>();

    public PackedPages(Document page) {
        this.page = page;
    }

    /** The search box and the packs of a report that has some links. */
    static String html(Analysis analysis, MethodLinks links, long room) {
        try (MethodPages pages = new MethodPages(analysis, room)) {
            Map<String, Object> values = Map.of("pages", pages.finish(links));
            return Html.fill("pages/search.html", values) + Html.fill("pages/pages.html", values);
        }
    }

    List<JsonElement> pack(String name) {
        return packs.computeIfAbsent(name, key -> {
            List<JsonElement> records = new ArrayList<>();
            page.getElementById("pack-" + name).data().lines().forEach(line -> {
                byte[] packed = Base64.getDecoder().decode(line.substring(line.indexOf(' ') + 1));
                try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
                    JsonParser.parseString(new String(in.readAllBytes(), UTF_8))
                            .getAsJsonArray()
                            .forEach(records::add);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            return records;
        });
    }

    JsonObject corpus() {
        return pack("corpus").get(0).getAsJsonObject();
    }

    /** A method by its number, as {@code run|name|signature}. */
    String method(JsonElement number) {
        JsonArray row = pack("methods").get(number.getAsInt()).getAsJsonArray();
        JsonElement run = corpus().getAsJsonArray("runs").get(row.get(2).getAsInt());
        return run.getAsJsonObject().get("id").getAsString() + "|" + text(row.get(0)) + "|" + text(row.get(1));
    }

    private String text(JsonElement number) {
        return pack("texts").get(number.getAsInt()).getAsString();
    }

    /** The methods that have a page. */
    List<String> paged() {
        return pack("story-index").stream()
                .map(entry -> method(entry.getAsJsonArray().get(0)))
                .toList();
    }

    static Map<String, String> keys(String fragment) {
        return Stream.of(fragment.replaceFirst("^#", "").split("&"))
                .map(key -> key.split("=", 2))
                .collect(toMap(key -> key[0], key -> URLDecoder.decode(key[1], UTF_8)));
    }

    /** The calls of the tree that a link names, one on a line; empty if it names none. */
    public String calls(Element link) {
        return calls(link.attr("href"));
    }

    String calls(String fragment) {
        Map<String, String> keys = keys(fragment);
        return IntStream.range(0, pack("tree-index").size())
                .filter(i -> isNamed(pack("tree-index").get(i).getAsJsonObject(), keys))
                .mapToObj(i -> pack("trees").get(i).getAsJsonObject().getAsJsonArray("nodes"))
                .flatMap(nodes -> nodes.asList().stream())
                .map(node -> call(node.getAsJsonArray()))
                .collect(joining("\n"));
    }

    private boolean isNamed(JsonObject tree, Map<String, String> keys) {
        return tree.has("pair")
                ? tree.get("pair").getAsString().equals(keys.get("pair"))
                : tree.get("compile").getAsString().equals(keys.get("compile"))
                        && method(tree.get("method")).startsWith(keys.get("run") + "|");
    }

    /** Its mark, offset, callee, size and verdict. */
    private String call(JsonArray node) {
        String callee = text(
                pack("methods").get(node.get(1).getAsInt()).getAsJsonArray().get(0));
        return Stream.of(
                        node.get(7).getAsString(),
                        node.get(2).getAsString(),
                        callee,
                        node.get(3).getAsString(),
                        node.get(5).getAsString() + node.get(6).getAsString())
                .filter(part -> !part.isEmpty())
                .collect(joining(" "));
    }
}
