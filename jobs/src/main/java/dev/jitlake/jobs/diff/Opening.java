package dev.jitlake.jobs.diff;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.output.Format;
import dev.jitlake.jobs.output.Layout;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.output.Units;
import dev.jitlake.jobs.result.AnswerColumns;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a diff says before its rows, for each of them: the total change, how many methods moved, and those that moved most. */
public final class Opening {
    /** A comment on GitHub holds 65,536 characters, and a script may add some of its own. */
    private static final int COMMENT_LENGTH = 60_000;

    private static final int TOP = 5;
    private static final int MOST_REMARKS = 20;
    private static final int LONGEST_TEXT = 400;
    private static final int LONGEST_NAME = 120;

    private final Diff diff;
    private final Result totals;
    private final Format format;
    private final Map<Measure, List<Line>> rankings = new EnumMap<>(Measure.class);

    /** For the text and the small tables in it. */
    private Layout prose = Layout.PLAIN;

    /** @param format a table or Markdown */
    public Opening(Diff diff, Result totals, Format format) {
        this.diff = diff;
        this.totals = totals;
        this.format = format;
    }

    /**
     * Writes the opening, then the rows, and returns their number. Markdown is for a pull request, where standard error is
     * not seen. So it has the notes and the gate's verdict too, and ends when a comment is full.
     */
    public long write(List<String> verdict, Writer out, Layout layout) throws IOException {
        prose = new Layout(Units.RAW, layout.width())
                .showing(AnswerColumns.of("bytes+change+base+head+method", ""), List.of());
        Map<String, String> sides = LabelValues.resolved(diff.parameters(), diff.analysis());
        StringBuilder text = new StringBuilder(heading("##", "From " + sides.get("base") + " to " + sides.get("head")));
        if (isMarkdown()) {
            text.append(remarks(verdict)).append(remarks(totals.sentences()));
        }
        int room = isMarkdown() ? COMMENT_LENGTH : Integer.MAX_VALUE;
        List<Line> rows = totals.lines().stream()
                .sorted(Comparator.comparingDouble(Opening::movement).reversed())
                .toList();
        for (int i = 0; i < rows.size(); i++) {
            String group = group(rows.get(i));
            if (text.length() + group.length() > room) {
                text.append(remarks(List.of(
                        "And " + Text.count(rows.size() - i, "group") + " that moved less; --format csv has all.")));
                break;
            }
            text.append(group);
        }
        String table = table(totals, layout);
        if (!isMarkdown()) {
            text.append(table);
        } else if (text.length() + table.length() <= room) {
            text.append("<details><summary>All columns</summary>\n\n" + table + "\n</details>\n");
        }
        out.write(text.toString());
        return rows.size();
    }

    private static Measure sizeOf(Line row) {
        return row.has("base_code_bytes") || !row.has("base_jfr_code_bytes") ? Measure.CODE : Measure.JFR_CODE;
    }

    private static double movement(Line row) {
        String size = sizeOf(row).column;
        return row.has("base_" + size) ? Math.abs(row.number("head_" + size) - row.number("base_" + size)) : 0;
    }

    private String group(Line row) throws IOException {
        Measure size = sizeOf(row);
        List<Line> grown = ranked(row, "regression");
        List<Line> shrunk = ranked(row, "improvement");
        List<String> sentences = new ArrayList<>();
        for (Measure measure : List.of(size, Measure.INLINES, Measure.TIME)) {
            total(row, measure).ifPresent(sentences::add);
        }
        sentences.add(Text.count(row.integer("methods_compared"), "method") + " on both sides"
                + (row.has("base_" + size.column)
                        ? ": " + Text.count(count(shrunk)) + " improved and " + Text.count(count(grown))
                                + " regressed in size"
                        : "")
                + (row.has("sites_flipped") ? "; " + Text.count(row.integer("sites_flipped"), "site") + " flipped" : "")
                + ". " + Text.count(row.integer("methods_base_only")) + " on the base only, "
                + Text.count(row.integer("methods_head_only")) + " on the head only.");
        return heading("###", diff.sides().describe(row))
                + list(sentences)
                + top("Top regressions", grown, size)
                + top("Top improvements", shrunk, size);
    }

    private static Optional<String> total(Line row, Measure measure) {
        Optional<String> all = change(row, measure, measure.allColumn);
        return change(row, measure, measure.column)
                .map(change -> change + " over " + Text.count(row.integer(measure.countColumn), "method")
                        + (measure == Measure.TIME ? noise(row) : "")
                        + all.filter(whole -> !whole.equals(change))
                                .map(whole -> "; over all methods " + whole)
                                .orElse(""))
                .or(() -> all.map(whole -> whole + " over all methods"))
                .map(text -> measure.title + ": " + text + ".");
    }

    private static Optional<String> change(Line row, Measure measure, String column) {
        return row.has("base_" + column) && row.has("head_" + column)
                ? Optional.of(measure.change(row.number("base_" + column), row.number("head_" + column)))
                : Optional.empty();
    }

    private static String noise(Line row) {
        return row.has("time_verdict")
                ? ", " + row.text("time_verdict") + " (95% interval " + Measure.percent(row.number("time_ratio_low"))
                        + " to " + Measure.percent(row.number("time_ratio_high")) + ")"
                : ", which without repeats may be noise";
    }

    /** The rows of both jobs begin with the cell and the group, up to the regime. */
    private List<Line> ranked(Line row, String change) {
        int keys = row.columns().indexOf("regime") + 1;
        return rankings.computeIfAbsent(sizeOf(row), size -> diff.methods(size, TOP)).stream()
                .filter(method -> method.is("change", change)
                        && method.values().subList(0, keys).equals(row.values().subList(0, keys)))
                .toList();
    }

    private static long count(List<Line> ranked) {
        return ranked.isEmpty() ? 0 : ranked.get(0).integer("n");
    }

    private String top(String title, List<Line> methods, Measure size) throws IOException {
        if (methods.isEmpty()) {
            return "";
        }
        List<String> columns = List.of("bytes", "change", "base", "head", "program", "method");
        List<Line> lines = methods.stream()
                .map(method -> new Line(
                        columns,
                        Arrays.<@Nullable Object>asList(
                                method.integer("delta"),
                                method.has("ratio") ? Measure.percent(method.number("ratio")) : "",
                                method.get("base_" + size.column),
                                method.get("head_" + size.column),
                                method.find("program") == null ? null : cut(method.text("program"), LONGEST_NAME),
                                cut(
                                        method.get("method") + Objects.toString(method.get("signature"), ""),
                                        LONGEST_NAME))))
                .toList();
        return title + ":\n\n" + table(new Result(columns, lines, List.of()).withoutEmpty("program"), prose) + "\n";
    }

    private String table(Result rows, Layout layout) throws IOException {
        StringWriter text = new StringWriter();
        format.write(rows.rows(), text, layout);
        return text.toString();
    }

    private String heading(String level, String text) {
        return prose.wrap((isMarkdown() ? level + " " : "") + escaped(text)) + "\n\n";
    }

    private String remarks(List<String> sentences) {
        List<String> shown =
                new ArrayList<>(sentences.stream().limit(MOST_REMARKS).toList());
        if (sentences.size() > MOST_REMARKS) {
            shown.add("And " + Text.count(sentences.size() - MOST_REMARKS) + " more, on standard error.");
        }
        return shown.stream().map(sentence -> "> " + escaped(sentence) + "\n\n").collect(joining());
    }

    private String list(List<String> sentences) {
        return sentences.stream()
                        .map(sentence -> prose.wrap("- " + escaped(sentence)) + "\n")
                        .collect(joining()) + "\n";
    }

    private String escaped(String text) {
        String visible = cut(Text.visible(text), LONGEST_TEXT);
        return isMarkdown() ? Text.markdown(visible) : visible;
    }

    private static String cut(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
    }

    private boolean isMarkdown() {
        return format == Format.MARKDOWN;
    }
}
