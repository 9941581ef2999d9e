package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.bdn.Numbers.Kind;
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

    private final Table table;
    private final ExportLines lines;
    private final Numbers numbers;
    private final Export export = new Export(Format.MEASUREMENTS);
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Map<List<String>, Case> cases = new LinkedHashMap<>();

    private MeasurementsTable(Table table, ExportLines lines) throws CorruptTraceException {
        this.table = table;
        this.lines = lines;
        this.numbers = Numbers.of(table, List.of(column("Measurement_Nanoseconds")), lines);
    }

    static boolean fits(Table table) {
        return REQUIRED.stream().allMatch(heading -> table.first(heading) != Table.ABSENT);
    }

    static boolean isRow(Table table, List<String> cells) {
        return fits(table)
                && cells.get(table.first("Measurement_IterationIndex")).matches("[0-9]+(\\.0)?");
    }

    static Export read(Table table, ExportLines lines) throws CorruptTraceException {
        return new MeasurementsTable(table, lines).cases();
    }

    private Export cases() throws CorruptTraceException {
        Case last = null;
        for (Table.Row row : table.rows) {
            if (cell(row, "Measurement_IterationMode").isEmpty()) {
                export.remarks.add("line " + row.line() + ": left out a row that is no measurement");
                continue;
            }
            last = caseOf(row);
            long operations = positive(row, "Measurement_Operations");
            Figure total = numbers.read(row, column("Measurement_Nanoseconds"), Kind.PLAIN);
            if (total == null) {
                throw lines.corrupt(row.line(), "Measurement_Nanoseconds has no value");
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
            export.losses.add("line " + lines.number() + ": the file ends within a case");
        } else if (table.cutLine > 0) {
            export.losses.add("line " + table.cutLine + ": the file ends within a row");
        }
        for (Case one : cases.values()) {
            if (!one.measurements.isNumberedThrough()) {
                one.abandon("its rows in the file are damaged");
                export.losses.add("the result rows of " + one.method + " are not numbered through");
            }
            one.summarise();
        }
        return export;
    }

    private Case caseOf(Table.Row row) throws CorruptTraceException {
        List<String> key = Stream.of(
                        "Target_Namespace", "Target_Type", "Target_Method", "Job_Display", "Job_Id", "Params")
                .map(heading -> cell(row, heading))
                .toList();
        Case one = cases.get(key);
        if (one == null) {
            String job = cell(row, column("Job_Display") == Table.ABSENT ? "Job_Id" : "Job_Display");
            one = new Case(
                    Names.joined(cell(row, "Target_Namespace"), cell(row, "Target_Type")),
                    cell(row, "Target_Method"),
                    Job.parse(job),
                    Names.pairs(cell(row, "Params"), Names.AMPERSAND));
            one.set(Metric.ALLOCATED, row.mayBeCut() ? null : numbers.read(row, column("Allocated_Bytes"), Kind.PLAIN));
            export.add(one, cause -> lines.corrupt(row.line(), cause));
            cases.put(key, one);
        }
        return one;
    }

    private long positive(Table.Row row, String heading) throws CorruptTraceException {
        Figure count = numbers.read(row, column(heading), Kind.COUNT);
        if (count == null || count.value() < 1) {
            throw lines.corrupt(row.line(), heading + " must be 1 or more");
        }
        return (long) count.value();
    }

    private String cell(Table.Row row, String heading) {
        return row.cell(column(heading));
    }

    private int column(String heading) {
        return columns.computeIfAbsent(heading, table::first);
    }
}
