package dev.jitlake.report.html;

import static dev.jitlake.jobs.output.Text.count;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.jitlake.jobs.result.Result.Line;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A table of which a few rows and columns are drawn. All are packed beside it, for {@code tables.js} to sort and filter. */
public final class WholeTable {
    /** The most rows that a page holds of one table. */
    public static final int ROWS = 5000;

    private static final int DRAWN = 120;
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    private final List<String> columns;
    private final int drawnColumns;
    private final Map<String, List<Line>> groups;
    private final BiFunction<Line, String, String> links;

    /**
     * A table that keeps the first rows of each group, {@link #ROWS} in all.
     *
     * @param drawnColumns how many of the columns are shown at first
     * @param groups the rows by their title, which may be empty
     */
    public WholeTable(
            List<String> columns,
            int drawnColumns,
            Map<String, List<Line>> groups,
            BiFunction<Line, String, String> links) {
        this.columns = columns;
        this.drawnColumns = drawnColumns;
        this.groups = firstOfEach(groups, ROWS);
        this.links = links;
    }

    public String html() {
        HtmlTable table = new HtmlTable(columns.subList(0, drawnColumns), links, Headings::of);
        firstOfEach(groups, DRAWN).forEach((title, rows) -> {
            int all = groups.getOrDefault(title, rows).size();
            boolean isCut = rows.size() < all && !title.isEmpty();
            table.add(title, isCut ? count(rows.size()) + " of " + count(all) : "", rows);
        });
        List<Line> lines = groups.values().stream().flatMap(List::stream).toList();
        return Html.fill(
                "html/whole-table.html",
                Map.of(
                        "table", table.html(),
                        "packed", Html.packed(json(lines)),
                        "drawn", DRAWN,
                        "hasMore", lines.size() > DRAWN,
                        "rows", count(lines.size(), "row"),
                        "allColumns", count(columns.size(), "column")));
    }

    private String json(List<Line> lines) {
        List<Map<String, Object>> headings = columns.stream()
                .map(column -> HtmlTable.heading(column, Headings.of(column), lines))
                .toList();
        Map<String, Map<@Nullable Object, List<String>>> known = new HashMap<>();
        List<List<Object>> packed = new ArrayList<>();
        groups.forEach((title, rows) -> packed.add(List.of(
                Html.label(title),
                rows.stream()
                        .map(row -> columns.stream()
                                .map(column -> cell(row, column, known.computeIfAbsent(column, key -> new HashMap<>())))
                                .toList())
                        .toList())));
        return GSON.toJson(List.of(headings, drawnColumns, packed));
    }

    /** Its text, then a number's value if that differs, then any link. Values repeat, and are slow to format. */
    private List<String> cell(Line row, String column, Map<@Nullable Object, List<String>> known) {
        Object value = row.get(column);
        String link = value instanceof String ? links.apply(row, column) : "";
        List<String> plain = known.computeIfAbsent(value, key -> {
            String text = HtmlTable.text(column, value);
            String number = value instanceof Number amount ? sortable(amount) : text;
            return number.equals(text) ? List.of(text) : List.of(text, number);
        });
        return link.isEmpty() ? plain : List.of(plain.get(0), "", link);
    }

    /** Nine digits of a fraction: its last bits differ with the engine and the order of a sum. */
    private static String sortable(Number number) {
        return number instanceof Double fraction && Double.isFinite(fraction)
                ? BigDecimal.valueOf(fraction)
                        .round(new MathContext(9))
                        .stripTrailingZeros()
                        .toString()
                : number.toString();
    }

    /** So many rows in all, dealt out to the groups in turn. */
    private static Map<String, List<Line>> firstOfEach(Map<String, List<Line>> groups, int most) {
        Map<String, List<Line>> kept = new LinkedHashMap<>();
        Collection<String> open = new ArrayList<>(groups.keySet());
        for (int depth = 0, left = most; left > 0 && !open.isEmpty(); depth++) {
            List<String> longer = new ArrayList<>();
            for (String title : open) {
                List<Line> rows = groups.getOrDefault(title, List.of());
                if (depth < rows.size() && left-- > 0) {
                    kept.put(title, rows.subList(0, depth + 1));
                    longer.add(title);
                }
            }
            open = longer;
        }
        return kept;
    }
}
