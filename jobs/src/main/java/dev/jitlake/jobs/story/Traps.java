package dev.jitlake.jobs.story;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Story.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The traps that fired in a method's bytecode, wherever it was inlined, and those of its inlinees in its own code. */
record Traps(RunFacts facts, long method) {
    /** Rows with a count of {@code traps} by a key: the groups with the most traps first and else in the order of time. */
    static List<List<Line>> grouped(Stream<Line> rows, String... key) {
        return rows.collect(groupingBy(row -> row.select(List.of(key)), LinkedHashMap::new, toList())).values().stream()
                .sorted(comparingLong(site -> -Queries.sum(site, "traps")))
                .toList();
    }

    Topic topic() {
        List<Line> rows = Stream.concat(
                        RunFacts.of(facts.trapsByHolder, method).stream(),
                        RunFacts.of(facts.trapsByRoot, method).stream())
                .distinct()
                .toList();
        return Topic.of(
                "deoptimizations",
                "Deoptimizations: " + Text.count(Queries.sum(rows, "traps"), "trap"),
                grouped(rows.stream(), "method_id", "call_offset", "reason"),
                this::entry);
    }

    private Entry entry(List<Line> rows) {
        Line row = rows.get(rows.size() - 1);
        long traps = Queries.sum(rows, "traps");
        Sentence sentence = new Sentence(facts.names, "trap")
                .shownBy(Queries.integer(row, "compile_id"))
                .facts(row, "reason")
                .fact("n", traps)
                .say(Objects.toString(row.get("reason"), "a trap"));
        if (row.has("method_id")) {
            sentence.at(Place.of(row)).in(Place.of(row), method);
        }
        return sentence.say(", " + Compilations.times(traps))
                .when(rows)
                .inCodeOf(
                        method,
                        rows.stream().filter(each -> each.has("root_id")).map(each -> each.integer("root_id")))
                .entry();
    }
}
