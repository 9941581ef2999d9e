package dev.jitlake.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.compare.SweepBaseline;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.report.pages.MethodLinks;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job results that a report is made of. Each job runs once, however many sentences and figures use it. */
final class Facts {
    private final Analysis analysis;
    private final @Nullable Facts whole;
    private final MethodLinks links;
    private final Map<String, Result> results = new HashMap<>();

    Facts(Analysis analysis) {
        this(analysis, null);
    }

    private Facts(Analysis analysis, @Nullable Facts whole) {
        this.analysis = analysis;
        this.whole = whole;
        this.links = whole == null ? new MethodLinks() : whole.links;
    }

    /** The facts of some of these runs. */
    Facts narrowed(List<String> selectors) {
        return selectors.isEmpty() ? this : new Facts(analysis.narrowed(selectors), whole());
    }

    /** The facts of all the report's runs, with those that only a sweep or a comparison shows. */
    Facts whole() {
        return whole == null ? this : whole;
    }

    SweepBaseline baseline() {
        return SweepBaseline.of(analysis);
    }

    List<String> valuesOf(String label) {
        return LabelValues.inOrder(label, ComparedRun.allOf(analysis));
    }

    Result job(String name) {
        return job(name, Map.of());
    }

    Result job(String name, Map<String, String> parameters) {
        return results.computeIfAbsent(command(name, parameters), key -> analysis.run(Jobs.find(name), parameters));
    }

    Result corpus() {
        return own("corpus");
    }

    Line holdings() {
        return own("holdings").lines().get(0);
    }

    /** Whether any of the report's runs has rows of a kind that {@code holdings.sql} counts. */
    boolean has(String kind) {
        return whole().holdings().integer(kind) > 0;
    }

    boolean hasRuntime(String runtime) {
        return whole().corpus().lines().stream().anyMatch(line -> line.is("runtime", runtime));
    }

    Result limits() {
        return own("limits");
    }

    /** The groups: the top tiers first, and among them those that made the most inline decisions. */
    List<Group> groups() {
        Map<Group, Long> decisions = job("overview").lines().stream()
                .filter(line -> line.integer("compilations") > 0)
                .collect(groupingBy(Group::of, LinkedHashMap::new, summingLong(Facts::decisions)));
        return decisions.entrySet().stream()
                .sorted(Map.Entry.<Group, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .sorted(Group.TOP_TIER_FIRST)
                .toList();
    }

    /** A group's rows of {@code size-vs-time} that have a line against the root plus what it inlined, the largest first. */
    List<Line> fits(Group group) {
        return group.in(job("size-vs-time")).stream()
                .filter(line -> line.is("predictor", "total_bytes") && line.has("r2"))
                .sorted(Comparator.<Line, String>comparing(line -> line.text("measure"))
                        .thenComparing(line -> -line.integer("n")))
                .toList();
    }

    /** A group's rows of {@code inline-reasons} for the refusals that count in its rate, commonest first. */
    List<Line> refusals(Group group) {
        return group.in(job("inline-reasons")).stream()
                .filter(line -> line.is("outcome", "refused") && line.has("share"))
                .toList();
    }

    /** A group's rows of {@code inline-rate-by-size} or its like, for the bands of known size above 0. */
    List<Line> bands(Group group, String job) {
        return group.in(job(job)).stream()
                .filter(line -> line.has("size_from") && (!line.has("size_to") || line.integer("size_to") > 0))
                .toList();
    }

    /** The command line that prints a job's table for the same runs, quoted for a POSIX shell. */
    String command(String job) {
        return command(job, Map.of());
    }

    /** The command line that tells a method's story. */
    String explain(String method) {
        return Commands.explain(analysis.selection(), method);
    }

    String command(String job, Map<String, String> parameters) {
        return Commands.run(analysis.selection(), job, parameters);
    }

    /**
     * The URL's fragment for the page of the method in a cell; empty if the cell names none.
     *
     * @param parameters those of the job that gave the row
     */
    String link(Line row, String column, Map<String, String> parameters) {
        return links.to(analysis, parameters, row, column);
    }

    MethodLinks links() {
        return links;
    }

    /** The notes of those results that have rows. */
    static List<Note> notesOf(Result... results) {
        return Stream.of(results)
                .filter(result -> !result.lines().isEmpty())
                .flatMap(result -> result.notes().stream())
                .distinct()
                .toList();
    }

    static boolean sameSeries(Line one, Line other) {
        return one.is("measure", other.text("measure")) && Group.timing(one).equals(Group.timing(other));
    }

    /** The sum of a column, to which NULL adds nothing. */
    static long sum(List<Line> lines, String column) {
        return lines.stream()
                .filter(line -> line.has(column))
                .mapToLong(line -> line.integer(column))
                .sum();
    }

    static long decisions(Line overview) {
        return sum(List.of(overview), "inlined") + sum(List.of(overview), "refused");
    }

    private Result own(String name) {
        return results.computeIfAbsent(
                "report/" + name, key -> analysis.run(SqlJobs.resource(Facts.class, name), Map.of()));
    }
}
