package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.benchmark.bdn.Numbers.Kind;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.BenchmarkJobs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table with a row for each case: on the console, as Markdown, pasted from a page, or as the report CSV. */
final class SummaryTable {
    private static final Set<String> UNSET = Set.of("", "Default", "Empty", Names.NO_VALUE);

    /** The columns that are read, each with its headings through the versions. */
    private enum Column {
        MEAN("Mean"),
        ERROR("Error"),
        STDDEV("StdDev"),
        MEDIAN("Median"),
        MVALUE("MValue"),
        ITERATIONS("Iterations"),
        ALLOCATED("Allocated", "Allocated Memory/Op"),
        CODE_SIZE("Code Size"),
        METHODS_JITTED("Methods JITted"),
        METHODS_TIERED("Methods Tiered"),
        JIT_ALLOCATED("JIT allocated memory");

        private final String heading;
        private final String oldHeading;

        Column(String heading) {
            this(heading, heading);
        }

        Column(String heading, String oldHeading) {
            this.heading = heading;
            this.oldHeading = oldHeading;
        }

        /** A parameter can be called Iterations or Error too. */
        int in(Grid grid) {
            int at = Math.max(grid.last(heading), grid.last(oldHeading));
            return namesCase(grid, at) ? Grid.ABSENT : at;
        }
    }

    private final Grid grid;
    private final Numbers numbers;
    private final Export export;
    private final Map<Column, Integer> columns = new TreeMap<>();
    private final List<Integer> settingColumns = new ArrayList<>();
    private final List<Integer> parameterColumns = new ArrayList<>();
    private final int method;
    private final int type;
    private final int namespace;
    private final int job;
    private final boolean hasJobOfSeveralRuntimes;

    private SummaryTable(Grid grid, Text text) throws CorruptTraceException {
        this.grid = grid;
        method = grid.first("Method");
        type = beforeMethod("Type");
        namespace = beforeMethod("Namespace");
        job = grid.first("Job");
        for (Column column : Column.values()) {
            columns.put(column, column.in(grid));
        }
        numbers = Numbers.of(
                grid, columns.values().stream().filter(at -> at != Grid.ABSENT).toList(), text);
        export = new Export(grid.format());
        sortColumns();
        hasJobOfSeveralRuntimes = distinct(job, grid.first("Runtime"), grid.first("Toolchain")) > distinct(job);
    }

    static boolean fits(Grid grid) {
        return grid.first("Method") != Grid.ABSENT && grid.last("Mean") != Grid.ABSENT;
    }

    /** Whether cells are a case's, and not those of some other table of methods and means. */
    static boolean isRow(Grid grid, List<String> cells) {
        int mean = grid.last("Mean");
        if (!fits(grid)) {
            return false;
        }
        return cells.get(mean).equals("NA")
                ? grid.last("Error") == mean + 1
                : Numbers.isTime(cells.get(mean), grid.unitOf(mean));
    }

    /** Why cells of the right number are no row. */
    static String faultOf(Grid grid, List<String> cells) {
        return Numbers.describe("Mean", cells.get(grid.last("Mean"))) + " is not a time with its unit";
    }

    static boolean isJobColumn(String heading) {
        return heading.equals("Job") || BenchmarkJobs.isSetting(heading);
    }

    static Export read(Grid grid, Text text) throws CorruptTraceException {
        if (grid.rows.size() > Export.MAX_CASES) {
            throw text.corrupt(
                    grid.rows.get(Export.MAX_CASES).line(), "more than " + Export.MAX_CASES + " cases, the limit");
        }
        return new SummaryTable(grid, text).cases();
    }

    /** Whether a column lies on the method's side of the mean. */
    private static boolean namesCase(Grid grid, int column) {
        int mean = grid.last("Mean");
        return Integer.compare(column, mean) == Integer.compare(grid.first("Method"), mean);
    }

    private int beforeMethod(String heading) {
        return grid.first(heading) < method ? grid.first(heading) : Grid.ABSENT;
    }

    /** The CSV has a column for every setting, with the defaults filled in, so only the lists and those that vary tell anything. */
    private void sortColumns() {
        boolean isCsv = export.format == Format.REPORT_CSV;
        int lastSetting = isCsv ? grid.first("WarmupCount") : Grid.ABSENT;
        for (int at = 0; at < grid.headings.size(); at++) {
            String heading = grid.headings.get(at);
            if (!namesCase(grid, at)
                    || List.of(method, type, namespace, job).contains(at)
                    || heading.isEmpty()
                    || heading.equals("Categories")) {
                continue;
            }
            boolean isSetting =
                    (at > method && at <= lastSetting) || (isJobColumn(heading) && at == grid.first(heading));
            if (!isSetting) {
                parameterColumns.add(at);
            } else if (!isCsv || distinct(at) > 1 || BenchmarkJobs.LISTS.contains(heading)) {
                settingColumns.add(at);
            }
        }
    }

    private long distinct(Integer... columns) {
        return grid.rows.stream()
                .map(row -> Stream.of(columns).map(row::cell).toList())
                .distinct()
                .count();
    }

    private Export cases() throws CorruptTraceException {
        export.version = grid.environment.version;
        for (Grid.Row row : grid.rows) {
            if (row.cell(grid.last("Mean")).isEmpty() && !row.mayBeCut()) {
                export.remarks.add("line " + row.line() + ": left out a row without a Mean");
            } else {
                export.cases.add(measured(withoutCutCell(row)));
            }
        }
        if (grid.cutLine > 0) {
            export.losses.add("line " + grid.cutLine + ": the table ends within a row");
        }
        return export;
    }

    /** A last cell without a line end may have lost digits, or the end of its unit: {@code m} is minutes. */
    private Grid.Row withoutCutCell(Grid.Row row) {
        int last = row.cells().size() - 1;
        String cell = row.cell(last);
        if (!row.mayBeCut() || !columns.containsValue(last) || cell.matches(".*[sB]|NA|[-?]")) {
            return row;
        }
        export.losses.add("line " + row.line() + ": " + grid.headings.get(last)
                + " has no line end after it and may be cut short, so it is left unknown");
        List<String> cells = new ArrayList<>(row.cells());
        cells.set(last, "");
        return new Grid.Row(row.line(), cells, false);
    }

    private Case measured(Grid.Row row) throws CorruptTraceException {
        Case one = named(row);
        one.mean = figure(row, Column.MEAN, Kind.TIME);
        if (one.mean != null) {
            one.error = figure(row, Column.ERROR, Kind.TIME);
            one.stddev = figure(row, Column.STDDEV, Kind.TIME);
            one.median = Figure.valueOf(figure(row, Column.MEDIAN, Kind.TIME));
            one.mvalue = Figure.valueOf(figure(row, Column.MVALUE, Kind.PLAIN));
            Long n = count(row, Column.ITERATIONS);
            one.n = n == null || n > Integer.MAX_VALUE ? null : n.intValue();
            one.allocatedBytes = figure(row, Column.ALLOCATED, Kind.SIZE);
            one.codeBytes = bytes(row, Column.CODE_SIZE);
            one.methodsJitted = count(row, Column.METHODS_JITTED);
            one.methodsTiered = count(row, Column.METHODS_TIERED);
            one.jitAllocatedBytes = bytes(row, Column.JIT_ALLOCATED);
        }
        return one;
    }

    private Case named(Grid.Row row) {
        Map<String, String> params = new LinkedHashMap<>();
        for (int at : parameterColumns) {
            if (!row.cell(at).equals(Names.NO_VALUE)) {
                params.put(grid.headings.get(at), row.cell(at));
            }
        }
        SortedMap<String, String> settings = new TreeMap<>(grid.environment.commonSettings);
        settings.remove("Job");
        for (int at : settingColumns) {
            if (!UNSET.contains(row.cell(at))) {
                settings.put(grid.headings.get(at), row.cell(at));
            }
        }
        String id = row.cell(job).isEmpty() ? grid.environment.onlyJob() : row.cell(job);
        Case one = new Case(
                Names.joined(row.cell(namespace), row.cell(type)), row.cell(method), new Job(id, settings), params);
        // Jobs that share an id have one line above the table, which fits only one of their runtimes.
        one.runtime = id == null || hasJobOfSeveralRuntimes ? null : grid.environment.runtimeByJob.get(id);
        return one;
    }

    private @Nullable Figure figure(Grid.Row row, Column column, Kind kind) throws CorruptTraceException {
        return numbers.read(row, columns.getOrDefault(column, Grid.ABSENT), kind);
    }

    private @Nullable Long count(Grid.Row row, Column column) throws CorruptTraceException {
        return numbers.whole(row, columns.getOrDefault(column, Grid.ABSENT));
    }

    private @Nullable Long bytes(Grid.Row row, Column column) throws CorruptTraceException {
        Figure size = figure(row, column, Kind.SIZE);
        return size == null ? null : Math.round(size.value());
    }
}
