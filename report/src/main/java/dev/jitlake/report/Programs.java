package dev.jitlake.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Divides a job's rows by program and configuration, since shares of a profile hold for one only. */
final class Programs {
    static final int SHOWN = 6;

    private Programs() {}

    /** The rows of each of the first programs, by a column of their first rows. Bulk runs show only their driver. */
    static List<List<Line>> heaviest(Stream<Line> rows, String... weights) {
        return rows
                .filter(row -> !"forced".equals(row.find("regime")) && row.find("forced_compiler") == null)
                .collect(groupingBy(Programs::titleOf, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(own -> own.get(0), heaviestFirst(weights)))
                .limit(SHOWN)
                .toList();
    }

    /** By some columns in turn, with the unknown last. */
    static Comparator<Line> heaviestFirst(String... weights) {
        return Stream.of(weights)
                .map(column -> Comparator.<Line>comparingDouble(
                        row -> row.find(column) instanceof Number weight ? -weight.doubleValue() : 1))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
    }

    /** As in "HotSpot, release=25, javac". The jobs without a column for the runtime are HotSpot's alone. */
    static String titleOf(Line row) {
        return Group.nameOf(row.find("runtime"), "HotSpot") + parts(row, Group.CONFIGURATION, "program", "sampler");
    }

    /** Those of some columns that the row has, each after a comma. */
    static String parts(Line row, String... columns) {
        return Stream.of(columns)
                .filter(column -> row.find(column) != null)
                .map(column -> ", " + Text.visible(row.text(column)))
                .collect(joining());
    }
}
