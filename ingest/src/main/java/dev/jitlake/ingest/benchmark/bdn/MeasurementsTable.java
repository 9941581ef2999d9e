package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.benchmark.bdn.Numbers.Kind;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The CSV with a row for each iteration. */
final class MeasurementsTable {
    private static final List<String> REQUIRED = List.of(
            "Target_Method",
            "Measurement_IterationMode",
            "Measurement_LaunchIndex",
            "Measurement_IterationIndex",
            "Measurement_Operations",
            "Measurement_Nanoseconds");

    private final Grid grid;
    private final Text text;
    private final Numbers numbers;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Map<List<String>, Case> cases = new LinkedHashMap<>();

    private MeasurementsTable(Grid grid, Text text) throws CorruptTraceException {
        this.grid = grid;
        this.text = text;
        this.numbers = Numbers.of(grid, List.of(column("Measurement_Nanoseconds")), text);
    }

    static boolean fits(Grid grid) {
        return REQUIRED.stream().allMatch(heading -> grid.first(heading) != Grid.ABSENT);
    }

    static boolean isRow(Grid grid, List<String> cells) {
        return fits(grid) && cells.get(grid.first("Measurement_IterationIndex")).matches("[0-9]+(\\.0)?");
    }

    static Export read(Grid grid, Text text) throws CorruptTraceException {
        return new MeasurementsTable(grid, text).cases();
    }

    private Export cases() throws CorruptTraceException {
        Export export = new Export(Format.MEASUREMENTS);
        Case last = null;
        for (Grid.Row row : grid.rows) {
            if (cell(row, "Measurement_IterationMode").isEmpty()) {
                export.remarks.add("line " + row.line() + ": left out a row that is no measurement");
                continue;
            }
            last = caseOf(row);
            long operations = positive(row, "Measurement_Operations");
            Figure total = numbers.read(row, column("Measurement_Nanoseconds"), Kind.PLAIN);
            if (total == null) {
                throw text.corrupt(row.line(), "Measurement_Nanoseconds has no value");
            }
            last.measurements.add(
                    cell(row, "Measurement_IterationMode") + cell(row, "Measurement_IterationStage"),
                    (int) positive(row, "Measurement_LaunchIndex"),
                    (int) positive(row, "Measurement_IterationIndex"),
                    operations,
                    total.value());
        }
        // Nothing marks the end of this file, so a cut between two rows shows only in the results that are missing.
        if (last != null && last.measurements.endsEarly(last.job.launches())) {
            last.abandon("the file ends within this case");
            export.losses.add("line " + text.number() + ": the file ends within a case");
        } else if (grid.cutLine > 0) {
            export.losses.add("line " + grid.cutLine + ": the file ends within a row");
        }
        for (Case one : cases.values()) {
            if (!one.measurements.isNumberedThrough()) {
                one.abandon("its rows in the file are damaged");
                export.losses.add("the result rows of " + one.method + " are not numbered through");
            }
            one.summarise();
            export.cases.add(one);
        }
        return export;
    }

    private Case caseOf(Grid.Row row) throws CorruptTraceException {
        List<String> key = Stream.of(
                        "Target_Namespace", "Target_Type", "Target_Method", "Job_Display", "Job_Id", "Params")
                .map(heading -> cell(row, heading))
                .toList();
        Case one = cases.get(key);
        if (one == null) {
            if (cases.size() == Export.MAX_CASES) {
                throw text.corrupt(row.line(), "more than " + Export.MAX_CASES + " cases, the limit");
            }
            String job = cell(row, column("Job_Display") == Grid.ABSENT ? "Job_Id" : "Job_Display");
            one = new Case(
                    Names.joined(cell(row, "Target_Namespace"), cell(row, "Target_Type")),
                    cell(row, "Target_Method"),
                    Job.parse(job),
                    Names.pairs(cell(row, "Params"), Names.AMPERSAND));
            one.allocatedBytes = row.mayBeCut() ? null : numbers.read(row, column("Allocated_Bytes"), Kind.PLAIN);
            cases.put(key, one);
        }
        return one;
    }

    private long positive(Grid.Row row, String heading) throws CorruptTraceException {
        Long value = numbers.whole(row, column(heading));
        if (value == null || value < 1) {
            throw text.corrupt(row.line(), heading + " must be 1 or more");
        }
        return value;
    }

    private String cell(Grid.Row row, String heading) {
        return row.cell(column(heading));
    }

    private int column(String heading) {
        return columns.computeIfAbsent(heading, grid::first);
    }
}
