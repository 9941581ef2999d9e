package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Story.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run's methods, and where their bytecodes are in the source. */
final class Names {
    private static final Set<String> PLATFORM = Set.of("java", "javax", "jdk", "sun", "System");

    /**
     * @param isExact whether another run has the method under this name, so that an option can name it
     * @param isEditable false for the runtime's own methods, and for those of hidden classes
     */
    record Known(
            Method method, @Nullable String file, @Nullable Long bytes, boolean isExact, boolean isEditable) {}

    private final Map<Long, Known> methods = new LinkedHashMap<>();
    private final Map<Place, Long> lines = new HashMap<>();

    Names(Queries queries, boolean hasLines) {
        queries.each("methods", row -> methods.put(row.integer("method_id"), known(row)));
        if (hasLines) {
            queries.each("lines", row -> lines.put(Place.of(row), row.integer("line")));
        }
    }

    private static Known known(Line row) {
        String name = row.text("full_name");
        String label = row.has("type_name") ? row.text("type_name") + "::" + row.text("method_name") : name;
        return new Known(
                new Method(row.integer("method_id"), name, Queries.text(row, "signature"), label),
                Queries.text(row, "source_file"),
                Queries.integer(row, "bytecode_bytes"),
                row.is("identity", "exact"),
                !row.isTrue("is_hidden") && !PLATFORM.contains(name.split("\\.", 2)[0]));
    }

    Collection<Known> all() {
        return methods.values();
    }

    Known known(long id) {
        Known known = methods.get(id);
        return known != null
                ? known
                : new Known(new Method(id, "an unknown method", null, "an unknown method"), null, null, false, false);
    }

    Method method(long id) {
        return known(id).method();
    }

    @Nullable
    Long line(Place place) {
        return lines.get(place);
    }

    /** As in {@code Shop.java:44}, or as much as is known. */
    String spell(Place place) {
        Long line = line(place);
        String file = known(place.method()).file();
        if (line == null) {
            return place.offset() == null ? "" : "offset " + place.offset();
        }
        return file == null ? "line " + line : file + ":" + line;
    }

    /** A class without its package, and a hidden one without its address. */
    static String simple(String type) {
        return type.split("/", 2)[0].replaceFirst("^(\\w+\\.)+", "");
    }
}
