package dev.jitlake.jobs.output;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as people read them, in any locale alike. */
public final class Text {
    /** An underscore inside a word is no emphasis, and escaping it would make column names hard to read. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*\\[\\]<>|&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})");

    private Text() {}

    static int width(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Lines that fit a width, each ending in one of some characters if it has any, and all but the first indented. */
    static List<String> wrap(String text, int width, String breaksAfter, String indent) {
        List<String> lines = new ArrayList<>();
        int[] points = text.codePoints().toArray();
        for (int from = 0, to; from < points.length || lines.isEmpty(); from = to) {
            String margin = lines.isEmpty() ? "" : indent;
            int end = from + Math.min(points.length - from, width - margin.length());
            // A space that ends a line takes no room.
            to = end < points.length && points[end] == ' ' ? end + 1 : end;
            while (end < points.length && to > from && breaksAfter.indexOf(points[to - 1]) < 0) {
                to--;
            }
            to = to > from ? to : end;
            lines.add((margin + new String(points, from, to - from)).stripTrailing());
        }
        return lines;
    }

    /** A text that Markdown shows as it is. */
    public static String markdown(String text) {
        return MARKUP.matcher(text).replaceAll("\\\\$0");
    }

    /** A text on one line, with each character that could steer a terminal spelt as an escape. */
    public static String visible(String text) {
        int plain = 0;
        while (plain < text.length() && !steers(text.charAt(plain))) {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        StringBuilder visible = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (steers(c)) {
                visible.append(c == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits(c));
            } else {
                visible.append(c);
            }
        }
        return visible.toString();
    }

    /** Like {@link #visible}, for a text whose line breaks are meant. */
    public static String visibleLines(String text) {
        return String.join(
                "\n", List.of(text.split("\n", -1)).stream().map(Text::visible).toList());
    }

    /** Control characters, line separators, and the marks that reverse the direction of what follows. */
    private static boolean steers(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }

    /** A value with all its digits. Lists and maps are JSON. */
    static String exact(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof List<?> || value instanceof Map<?, ?>) {
            return JsonFormat.toJson(value);
        }
        return value.toString();
    }

    /** A cell of a table for reading: a fraction has four decimals, or four digits if it is tiny. */
    public static String cell(@Nullable Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            BigDecimal decimal = BigDecimal.valueOf(number);
            return number != 0 && (Math.abs(number) < 1e-3 || Math.abs(number) >= 1e18)
                    ? decimal.round(new MathContext(4)).toString()
                    : decimal.setScale(4, RoundingMode.HALF_EVEN).toPlainString();
        }
        return value == null ? "NULL" : visible(exact(value));
    }

    public static String count(long count) {
        // String.format would be a large part of the time that a report's pages take.
        StringBuilder digits = new StringBuilder().append(count);
        for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** A count with its noun, which takes an s in the plural. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String decimals(double number, int places) {
        return String.format(Locale.ROOT, "%." + places + "f", number);
    }

    /** A share in percent. Only none reads as 0 and only all as 100. */
    public static String percent(double share) {
        if (share > 0 && share < 0.001) {
            return "<0.1%";
        } else if (share > 0.999 && share < 1) {
            return ">99.9%";
        }
        boolean nearAnEnd = (share > 0 && share < 0.0995) || (share > 0.99 && share < 1);
        return decimals(100 * share, nearAnEnd ? 1 : 0) + "%";
    }

    /** A duration to three digits, in the unit that suits it. */
    public static String duration(double nanoseconds) {
        return scaled(nanoseconds, List.of("ns", "µs", "ms", "s"));
    }

    /** A size to three digits, in powers of 1,000. */
    public static String bytes(double bytes) {
        return scaled(bytes, List.of("B", "kB", "MB", "GB"));
    }

    private static String scaled(double value, List<String> units) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
        int unit = 0;
        for (; unit < units.size() - 1 && Math.abs(rounded.doubleValue()) >= 1000; unit++) {
            rounded = rounded.movePointLeft(3);
        }
        return rounded.stripTrailingZeros().toPlainString() + " " + units.get(unit);
    }
}
