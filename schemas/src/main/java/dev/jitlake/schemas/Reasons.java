package dev.jitlake.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The classes of inline reasons and the flag behind each, from {@code reasons.tsv}. */
public final class Reasons {
    /** The class of the calls whose target is unknown. JFR and JDK 8 do not report them, so rates leave them out. */
    public static final String NOT_DIRECT = "not direct";

    /** The class of a text that the list does not have. */
    public static final String OTHER = "other";

    private static final List<Reason> ALL = load();
    private static final Map<String, String> CLASS_BY_TEXT = index();

    /** A known reason. One text has one class, but the flag behind it may differ from compiler to compiler. */
    public record Reason(
            String compiler,
            String text,
            String reasonClass,
            @Nullable String flag) {}

    private Reasons() {}

    public static List<Reason> all() {
        return ALL;
    }

    public static String classOf(String text) {
        return CLASS_BY_TEXT.getOrDefault(text, OTHER);
    }

    private static List<Reason> load() {
        try (InputStream in = Objects.requireNonNull(Reasons.class.getResourceAsStream("reasons.tsv"))) {
            List<Reason> reasons = new ArrayList<>();
            for (String line : new String(in.readAllBytes(), UTF_8).split("\n")) {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    String[] cells = line.split("\t");
                    reasons.add(new Reason(cells[0], cells[1], cells[2], cells.length > 3 ? cells[3] : null));
                }
            }
            return List.copyOf(reasons);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, String> index() {
        Map<String, String> classes = new HashMap<>();
        for (Reason reason : ALL) {
            classes.put(reason.text(), reason.reasonClass());
        }
        return classes;
    }
}
