package dev.jitlake.jobs.output;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column that can be made narrower. Names lose their packages, and a method's then its middle. Any other text goes on
 * in the next line, since each word or number in it may count.
 */
final class FittedColumn {
    /** The packages before a class, as in Java and in a descriptor, or the namespaces before a .NET type. */
    private static final Pattern PACKAGES = Pattern.compile("(?<![\\w$.])(?:[a-z]\\w*+\\.)++(?=[A-Z])"
            + "|(?<=L)(?:[a-z]\\w*+/)++"
            + "|(?<![\\w$.])(?<!::)(?:[A-Za-z]\\w*+\\.)++(?=[\\w$+<>`]++(?:::|[\\[\\]])|(?<=System\\.)[A-Z])");

    /** With the result type, as they follow a name in a descriptor. */
    private static final Pattern PARAMETERS = Pattern.compile("\\([^()]++\\)[^ ()]*+$");

    private static final Pattern OUTER_CLASSES = Pattern.compile("^[\\w$]*\\w\\$(?=[A-Z]\\w*+::)");
    private static final String BREAKS_AFTER = " ,;_";
    private static final String CUT = "…";

    final String name;
    private final int index;
    private final Function<@Nullable Object, String> cells;
    private boolean isNumeric;
    private boolean isEmpty = true;
    private int wholeWidth;
    private int shortWidth;
    private int width;

    private final Map<String, String> shortened = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> namesakes = new HashMap<>();

    FittedColumn(String name, int index, Units units, List<List<@Nullable Object>> rows) {
        this.name = name;
        this.index = index;
        this.cells = units.cellsOf(name);
        wholeWidth = shortWidth = Text.width(Text.visible(name));
        Set<@Nullable Object> seen = new HashSet<>();
        for (List<@Nullable Object> row : rows) {
            Object value = valueIn(row);
            if (seen.add(value)) {
                isEmpty &= value == null;
                isNumeric |= value instanceof Number;
                String cell = cells.apply(value);
                wholeWidth = Math.max(wholeWidth, Text.width(cell));
                shortWidth = Math.max(shortWidth, Text.width(withoutPackages(cell)));
            }
        }
        width = wholeWidth;
    }

    @Nullable
    Object valueIn(List<@Nullable Object> row) {
        return row.get(index);
    }

    boolean isEmpty() {
        return isEmpty;
    }

    int width() {
        return width;
    }

    /** Makes it as wide as it needs, but no text wider than a limit. The heading stays whole. */
    void limitTo(int limit) {
        width = isNumeric || wholeWidth <= limit
                ? wholeWidth
                : Math.max(Text.width(Text.visible(name)), Math.min(shortWidth, limit));
    }

    /** The lines of its cell in a row. */
    List<String> cellOf(List<@Nullable Object> row) {
        Object value = valueIn(row);
        String whole = cells.apply(value);
        boolean stays = value instanceof Number || (width == wholeWidth && Text.width(whole) <= width);
        return stays
                ? List.of(whole)
                : Text.wrap(shortened.computeIfAbsent(whole, this::shorten), width, BREAKS_AFTER, "");
    }

    /** Two texts never become one: the later gets a number. */
    private String shorten(String whole) {
        String brief = withoutPackages(whole);
        String plain = cut(brief, width);
        String text = plain;
        while (!taken.add(text)) {
            String mark = " #" + (namesakes.merge(plain, 1, Integer::sum) + 1);
            text = cut(brief, width - mark.length()) + mark;
        }
        return text;
    }

    private static String withoutPackages(String text) {
        return PACKAGES.matcher(text).replaceAll("");
    }

    /** A method loses its parameters, then its outer classes, and then its middle, where its own name counts most. */
    private static String cut(String text, int width) {
        if (!text.contains("::") || PARAMETERS.matcher(text).replaceFirst("").contains(" ")) {
            return text;
        }
        String name =
                Text.width(text) <= width ? text : PARAMETERS.matcher(text).replaceFirst("(" + CUT + ")");
        name = Text.width(name) <= width ? name : OUTER_CLASSES.matcher(name).replaceFirst(CUT);
        int[] points = name.codePoints().toArray();
        if (points.length <= width) {
            return name;
        }
        int room = Math.max(0, width - CUT.length());
        int tail = Math.min(Text.width(name.substring(Math.max(0, name.lastIndexOf("::")))), room * 3 / 4);
        return new String(points, 0, room - tail) + CUT + new String(points, points.length - tail, tail);
    }

    String padded(String text) {
        String padding = " ".repeat(Math.max(0, width - Text.width(text)));
        return isNumeric ? padding + text : text + padding;
    }
}
