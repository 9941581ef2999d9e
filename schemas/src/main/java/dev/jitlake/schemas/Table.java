package dev.jitlake.schemas;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The tables of a lake. Parquet schemas, views and the table reference all derive from this list. */
public enum Table {
    FILES(FileRow.class, "input file or archive member"),
    RUNS(RunRow.class, "process, benchmark result set or research file"),
    METHODS(MethodRow.class, "run and method"),
    COMPILATIONS(CompilationRow.class, "compile attempt"),
    INLINES(InlineRow.class, "call-site decision"),
    TAIL_CALLS(TailCallRow.class, "tail-call decision"),
    DEOPTS(DeoptRow.class, "uncommon trap that fired"),
    PHASES(PhaseRow.class, "phase of a compile"),
    SAMPLES(SampleRow.class, "profiled frame and call site"),
    COUNTERS(CounterRow.class, "named figure of a run"),
    INLINE_TRIALS(InlineTrialRow.class, "row of a RyuJIT inline data dump"),
    BENCHMARKS(BenchmarkRow.class, "benchmark case"),
    ITERATIONS(IterationRow.class, "measured iteration of a benchmark case"),
    TOMBSTONES(TombstoneRow.class, "file of a dropped run"),
    BENCHMARK_METRICS(BenchmarkMetricRow.class, "secondary metric of a JMH case"),
    STEP_ROOTS(StepRootRow.class, "compilation whose inlines were measured one by one"),
    INLINE_STEPS(InlineStepRow.class, "inline that a capture of marginal cost tried to measure"),
    SOURCE_LINES(SourceLineRow.class, "site whose source line is known"),
    FRAME_SAMPLES(FrameSampleRow.class, "sampled method and kind of code that it ran in"),
    CODE_CACHE(CodeCacheRow.class, "reading of HotSpot's code cache"),
    RECEIVERS(ReceiverRow.class, "receiver type in the profile of a virtual call"),
    ELIMINATIONS(EliminationRow.class, "allocation or lock that C2 removed"),
    ALLOCATIONS(AllocationRow.class, "sampled allocation site, class and compilation");

    private static final Table[] ALL = values();
    private static final Map<Table, List<Column>> COLUMNS = new ConcurrentHashMap<>();

    private final Class<? extends Row> rowType;
    private final String grain;

    Table(Class<? extends Row> rowType, String grain) {
        this.rowType = rowType;
        this.grain = grain;
    }

    /** The table that a row belongs to. */
    public static Table of(Row row) {
        for (Table table : ALL) {
            if (table.rowType == row.getClass()) {
                return table;
            }
        }
        throw new IllegalArgumentException("no table for " + row.getClass());
    }

    /** The name in SQL, which is also the table's folder in a lake. */
    public String sqlName() {
        return Column.textOf(this);
    }

    /** What one row stands for. */
    public String grain() {
        return grain;
    }

    /** The columns in their stored order, {@code run_id} first. */
    public List<Column> columns() {
        return COLUMNS.computeIfAbsent(this, Table::derive);
    }

    private List<Column> derive() {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column(this));
        for (Field field : rowType.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                columns.add(new Column(this, field));
            }
        }
        return List.copyOf(columns);
    }
}
