package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.BenchmarkJobs;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The table with a row for each case: on the console, as Markdown, pasted from a page, or as the report CSV. */
final class SummaryTable {
    private static final Set<String> UNSET = Set.of("", "Default", "Empty", Names.NO_VALUE);

    private final Table table;
    private final Numbers numbers;
    private final Export export;
    private final Map<Metric, Integer> columns = new EnumMap<>(Metric.class);
    private final List<Integer> settingColumns = new ArrayList<>();
    private final List<Integer> parameterColumns = new ArrayList<>();
    private final int method;
    private final int type;
    private final int namespace;
    private final int job;
    private final boolean hasJobOfSeveralRuntimes;

    private SummaryTable(Table table, ExportLines lines) throws CorruptTraceException {
        this.table = table;
        method = table.first("Method");
        type = beforeMethod("Type");
        namespace = beforeMethod("Namespace");
        job = table.first("Job");
        for (Metric metric : Metric.values()) {
            int at = metric.headings.stream().mapToInt(table::last).max().orElseThrow();
            // A parameter can be called Iterations or Error too.
            if (at != Table.ABSENT && !namesCase(at)) {
                columns.put(metric, at);
            }
        }
        numbers = Numbers.of(table, List.copyOf(columns.values()), lines);
        export = new Export(table.format());
        sortColumns();
        hasJobOfSeveralRuntimes = distinct(job, table.first("Runtime"), table.first("Toolchain")) > distinct(job);
    }

    static boolean fits(Table table) {
        return table.first("Method") != Table.ABSENT && table.last("Mean") != Table.ABSENT;
    }

    /** Whether cells are a case's, and not those of some other table of methods and means. */
    static boolean isRow(Table table, List<String> cells) {
        int mean = table.last("Mean");
        if (!fits(table)) {
            return false;
        }
        return cells.get(mean).equals("NA")
                ? table.last("Error") == mean + 1
                : Numbers.isTime(cells.get(mean), table.unitOf(mean));
    }

    /** Why cells of the right number are no row. */
    static String faultOf(Table table, List<String> cells) {
        return Numbers.describe("Mean", cells.get(table.last("Mean"))) + " is not a time with its unit";
    }

    static boolean isJobColumn(String heading) {
        return heading.equals("Job") || BenchmarkJobs.isSetting(heading);
    }

    static Export read(Table table, ExportLines lines) throws CorruptTraceException {
        return new SummaryTable(table, lines).cases(lines);
    }

    /** Whether a column lies on the method's side of the mean. */
    private boolean namesCase(int column) {
        int mean = table.last("Mean");
        return Integer.compare(column, mean) == Integer.compare(method, mean);
    }

    private int beforeMethod(String heading) {
        return table.first(heading) < method ? table.first(heading) : Table.ABSENT;
    }

    /** The CSV has a column for every setting, with the defaults filled in, so only the lists and those that vary tell anything. */
    private void sortColumns() {
        boolean isCsv = export.format == Format.REPORT_CSV;
        int lastSetting = isCsv ? table.first("WarmupCount") : Table.ABSENT;
        for (int at = 0; at < table.headings.size(); at++) {
            String heading = table.headings.get(at);
            if (!namesCase(at)
                    || List.of(method, type, namespace, job).contains(at)
                    || heading.isEmpty()
                    || heading.equals("Categories")) {
                continue;
            }
            boolean isSetting =
                    (at > method && at <= lastSetting) || (isJobColumn(heading) && at == table.first(heading));
            if (!isSetting) {
                parameterColumns.add(at);
            } else if (!isCsv || distinct(at) > 1 || BenchmarkJobs.LISTS.contains(heading)) {
                settingColumns.add(at);
            }
        }
    }

    private long distinct(Integer... columns) {
        return table.rows.stream()
                .map(row -> Stream.of(columns).map(row::cell).toList())
                .distinct()
                .count();
    }

    private Export cases(ExportLines lines) throws CorruptTraceException {
        export.version = table.environment.version;
        for (Table.Row row : table.rows) {
            if (row.cell(table.last("Mean")).isEmpty() && !row.mayBeCut()) {
                export.remarks.add("line " + row.line() + ": left out a row without a Mean");
            } else {
                export.add(measured(withoutCutCell(row)), cause -> lines.corrupt(row.line(), cause));
            }
        }
        if (table.cutLine > 0) {
            export.losses.add("line " + table.cutLine + ": the table ends within a row");
        }
        return export;
    }

    /** A last cell without a line end may have lost digits, or the end of its unit: {@code m} is minutes. */
    private Table.Row withoutCutCell(Table.Row row) {
        int last = row.cells().size() - 1;
        String cell = row.cell(last);
        if (!row.mayBeCut() || !columns.containsValue(last) || cell.matches(".*[sB]|NA|[-?]")) {
            return row;
        }
        export.losses.add("line " + row.line() + ": " + table.headings.get(last)
                + " has no line end after it and may be cut short, so it is left unknown");
        List<String> cells = new ArrayList<>(row.cells());
        cells.set(last, "");
        return new Table.Row(row.line(), cells, false);
    }

    private Case measured(Table.Row row) throws CorruptTraceException {
        Case one = named(row);
        for (Map.Entry<Metric, Integer> column : columns.entrySet()) {
            Metric metric = column.getKey();
            // The mean comes first, and without it the other cells mean nothing.
            if (metric == Metric.MEAN || one.hasResult()) {
                one.set(metric, numbers.read(row, column.getValue(), metric.kind));
            }
        }
        return one;
    }

    private Case named(Table.Row row) {
        Map<String, String> params = new LinkedHashMap<>();
        for (int at : parameterColumns) {
            if (!row.cell(at).equals(Names.NO_VALUE)) {
                params.put(table.headings.get(at), row.cell(at));
            }
        }
        SortedMap<String, String> settings = new TreeMap<>(table.environment.commonSettings);
        settings.remove("Job");
        for (int at : settingColumns) {
            if (!UNSET.contains(row.cell(at))) {
                settings.put(table.headings.get(at), row.cell(at));
            }
        }
        String id = row.cell(job).isEmpty() ? table.environment.onlyJob() : row.cell(job);
        Case one = new Case(
                Names.joined(row.cell(namespace), row.cell(type)), row.cell(method), new Job(id, settings), params);
        // Jobs that share an id have one line above the table, which fits only one of their runtimes.
        one.runtime = id == null || hasJobOfSeveralRuntimes ? null : table.environment.runtimeByJob.get(id);
        return one;
    }
}
