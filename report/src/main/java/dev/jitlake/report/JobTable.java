package dev.jitlake.report;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.HtmlTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A job's result as the page shows it: under a heading per group if it has groups, and cut to a fixed length. */
record JobTable(String html) {
    private static final int ROWS_PER_GROUP = 40;

    /** Many groups share this many rows, down to the fewest for each. */
    private static final int ROWS = 1000;

    private static final int FEWEST_ROWS = 3;

    /** No group begins beyond this length, so that a few tables do not take the room of all. */
    private static final int CHARACTERS = 300_000;

    static JobTable of(Facts facts, String job) {
        return of(facts, job, Map.of());
    }

    static JobTable of(Facts facts, String job, Map<String, String> parameters) {
        return of(facts, job, parameters, true);
    }

    /** For a job whose configurations compete with one another, and so stay under one heading. */
    static JobTable acrossConfigurations(Facts facts, String job) {
        return of(facts, job, Map.of(), false);
    }

    private static JobTable of(Facts facts, String job, Map<String, String> parameters, boolean byConfiguration) {
        Result result = facts.job(job, parameters);
        boolean hasGroups = result.columns().containsAll(Group.COLUMNS);
        List<String> columns = result.columns().stream()
                .filter(column -> !(hasGroups && Group.COLUMNS.contains(column)))
                .filter(column -> !(hasGroups && byConfiguration && column.equals(Group.CONFIGURATION)))
                .filter(column -> result.lines().stream().anyMatch(line -> saysSomething(line, column)))
                .toList();
        HtmlTable table = new HtmlTable(columns, (row, column) -> facts.link(row, column, parameters));
        Map<String, List<Line>> groups = hasGroups
                ? byGroup(facts, result, byConfiguration ? Group::of : Group::ofAnyConfiguration)
                : Map.of("", result.lines());
        int rowsPerGroup = Math.max(FEWEST_ROWS, Math.min(ROWS_PER_GROUP, ROWS / Math.max(1, groups.size())));
        int leftOut = 0;
        for (Map.Entry<String, List<Line>> group : groups.entrySet()) {
            List<Line> lines = group.getValue();
            int shown = Math.min(lines.size(), rowsPerGroup);
            String cut = shown < lines.size() ? " (first " + shown + " of " + lines.size() + " rows)" : "";
            if (table.length() < CHARACTERS) {
                table.add((group.getKey() + cut).strip(), lines.subList(0, shown));
            } else {
                leftOut++;
            }
        }
        return new JobTable(Html.fill(
                "table.html",
                Map.of(
                        "job",
                        job,
                        "question",
                        Jobs.find(job).question(),
                        "command",
                        facts.command(job, parameters),
                        "isOpen",
                        job.equals("overview"),
                        "table",
                        table.html(),
                        "leftOut",
                        leftOut == 0 ? "" : Text.count(leftOut) + " of " + Text.count(groups.size(), "group"),
                        "ifEmpty",
                        result.notes().stream()
                                .filter(note -> note.code().equals(Note.NO_ROWS))
                                .map(Note::text)
                                .toList())));
    }

    /** The rows by their group's title, in the order of the findings. */
    private static Map<String, List<Line>> byGroup(Facts facts, Result result, Function<Line, Group> groupOf) {
        Map<String, List<Line>> byGroup = new LinkedHashMap<>();
        facts.groups().forEach(group -> byGroup.put(group.title(), new ArrayList<>()));
        result.lines()
                .forEach(line -> byGroup.computeIfAbsent(groupOf.apply(line).title(), key -> new ArrayList<>())
                        .add(line));
        byGroup.values().removeIf(List::isEmpty);
        return byGroup;
    }

    /** An empty column is left out, and with it the count of its values. */
    private static boolean saysSomething(Line line, String column) {
        return line.has(column) && !(column.startsWith("n_") && line.integer(column) == 0);
    }
}
