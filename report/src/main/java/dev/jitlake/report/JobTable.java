package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.AnswerColumns;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.HtmlTable;
import dev.jitlake.report.html.WholeTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A job's result as the page shows it: its answering columns, the name first, under a heading for each group. */
final class JobTable {
    private static final String TOP = "top";

    /** A ranking may have a row for every compilation, of which only the first places answer its question. */
    static final Map<String, String> RANKS = Map.of(TOP, "200");

    /** One row more than a page holds, so that a table that the job has cut is one that the page calls cut. */
    static final Map<String, String> ALL_THAT_FIT = Map.of(TOP, Integer.toString(WholeTable.ROWS + 1));

    /** The columns that may say what a row is about, the most telling first. */
    private static final List<String> NAMES =
            List.of("benchmark", "method", "root", "caller", "callee", "rule", "frame_type", "segment");

    private final Facts facts;
    private final String job;
    private final Map<String, String> parameters;
    private final boolean byConfiguration;
    private final Result result;

    private JobTable(Facts facts, String job, Map<String, String> parameters, boolean byConfiguration) {
        this.facts = facts;
        this.job = job;
        this.parameters = parameters;
        this.byConfiguration = byConfiguration;
        this.result = facts.job(job, parameters);
    }

    static JobTable of(Facts facts, String job) {
        return of(facts, job, Map.of());
    }

    static JobTable of(Facts facts, String job, Map<String, String> parameters) {
        return new JobTable(facts, job, parameters, true);
    }

    static JobTable ranking(Facts facts, String job) {
        return of(facts, job, RANKS);
    }

    /** For a job whose configurations compete with one another, and so stay under one heading. */
    static JobTable acrossConfigurations(Facts facts, String job) {
        return new JobTable(facts, job, Map.of(), false);
    }

    boolean isEmpty() {
        return result.lines().isEmpty();
    }

    List<Note> notes() {
        return result.notes();
    }

    String html(boolean isOpen) {
        List<String> columns = columns();
        List<String> answering = answering(columns);
        WholeTable table = new WholeTable(
                Stream.concat(answering.stream(), columns.stream()).distinct().toList(),
                answering.size(),
                groups(),
                (row, column) -> facts.link(row, column, parameters));
        Map<String, String> unlimited = new HashMap<>(parameters);
        unlimited.replace(TOP, "0");
        return Html.fill(
                "table.html",
                Map.of(
                        "job", job,
                        "question", Jobs.find(job).question(),
                        "isOpen", isOpen,
                        "table", table.html(),
                        "cut", cut(),
                        "caveats", Caveats.html(Note.texts(notes()), "this table"),
                        "command", facts.command(job, unlimited)));
    }

    private boolean hasGroups() {
        return result.columns().containsAll(Group.COLUMNS);
    }

    /** Those that no group's heading tells. An empty column is left out, and with it the count of its values. */
    private List<String> columns() {
        return result.columns().stream()
                .filter(column -> !(hasGroups() && Group.COLUMNS.contains(column)))
                .filter(column -> !(hasGroups() && byConfiguration && column.equals(Group.CONFIGURATION)))
                .filter(column -> result.lines().stream()
                        .anyMatch(line ->
                                !HtmlTable.text(column, line.get(column)).isEmpty()
                                        && !(column.startsWith("n_") && line.integer(column) == 0)))
                .toList();
    }

    /** What a row is about, the job's answer, and what else tells its rows apart. A job that declares none shows all. */
    private List<String> answering(List<String> columns) {
        AnswerColumns shows = Jobs.find(job).shows();
        List<String> answer = shows.ranked().isEmpty() ? columns : shows.names();
        List<String> name = NAMES.stream()
                .filter(column -> columns.contains(column) && (answer.contains(column) || shows.isGroup(column)))
                .limit(1)
                .toList();
        List<String> subject =
                name.isEmpty() ? shows.ownGroups().stream().limit(1).toList() : name;
        return Stream.of(
                        subject,
                        answer,
                        shows.ownGroups(),
                        columns.stream().filter(shows::isGroup).toList())
                .flatMap(List::stream)
                .filter(columns::contains)
                .distinct()
                .toList();
    }

    /** The rows by their group's title, in the order of the findings. */
    private Map<String, List<Line>> groups() {
        if (!hasGroups()) {
            return Map.of("", result.lines());
        }
        Function<Line, Group> groupOf = byConfiguration ? Group::of : Group::ofAnyConfiguration;
        Map<String, List<Line>> byGroup = new LinkedHashMap<>();
        facts.groups().forEach(group -> byGroup.put(group.title(), new ArrayList<>()));
        result.lines()
                .forEach(line -> byGroup.computeIfAbsent(groupOf.apply(line).title(), key -> new ArrayList<>())
                        .add(line));
        byGroup.values().removeIf(List::isEmpty);
        return byGroup;
    }

    /** What the page lacks of the job's whole answer; empty if nothing. */
    private String cut() {
        int rows = result.lines().size();
        long top = Long.parseLong(parameters.getOrDefault(TOP, "0"));
        if (rows > WholeTable.ROWS) {
            return count(WholeTable.ROWS) + " of " + (top > 0 ? "at least " : "") + count(rows, "row");
        }
        boolean reachesTop = top > 0
                && result.lines().stream()
                        .anyMatch(line -> line.find("place") instanceof Number place && place.longValue() >= top);
        return reachesTop ? "the first " + count(top) + " places of each ranking" : "";
    }
}
