package dev.jitlake.jobs;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.Table;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds a lake of made-up rows. Rows belong to the last run begun, and may be changed until the commit. */
public final class SyntheticLake {
    private final Lake lake;
    private final List<Map.Entry<String, Row>> rows = new ArrayList<>();
    private final Set<String> methods = new HashSet<>();
    private String run;
    private CompilationRow compilation;
    private int compilations;
    private int ordinal;

    public SyntheticLake(Path folder) {
        lake = Lake.at(folder);
    }

    public RunRow run(String id) {
        return run(id, "hotspot");
    }

    public RunRow run(String id, String runtime) {
        RunRow row = new RunRow(RunKind.PROCESS, runtime, new HashMap<>(), new HashMap<>());
        row.instrumentation = "log+jfr";
        row.runtimeVersion = "25.0.3";
        return run(id, row);
    }

    public RunRow run(String id, RunRow row) {
        run = id;
        methods.clear();
        compilations = 0;
        return add(row);
    }

    /** A natural C2 compilation with all its decisions, timed by JFR. */
    public CompilationRow compile(String method) {
        return compile(method(method));
    }

    public CompilationRow compile(long methodId) {
        compilation = new CompilationRow(++compilations, methodId);
        compilation.compiler = "c2";
        compilation.tier = 4;
        compilation.regime = Regime.NATURAL;
        compilation.timeSource = "jfr";
        compilation.inlineCoverage = InlineCoverage.ALL;
        ordinal = 0;
        return add(compilation);
    }

    /** A decision in the root of the last compilation. */
    public InlineRow decide(Outcome outcome, String callee, Integer bytes, String reason) {
        InlineRow row = new InlineRow(outcome);
        row.compileId = compilation.compileId;
        row.ordinal = ++ordinal;
        row.depth = 1;
        row.callerId = compilation.methodId;
        row.calleeId = method(callee);
        row.calleeBytes = bytes;
        row.reason = reason;
        row.reasonClass = reason == null ? null : Reasons.classOf(reason);
        row.treeExact = true;
        return add(row);
    }

    public long method(String name) {
        if (methods.add(name)) {
            add(new MethodRow(Ids.method(name), Identity.EXACT, name, name, name));
        }
        return Ids.method(name);
    }

    public <R extends Row> R add(R row) {
        rows.add(Map.entry(run, row));
        return row;
    }

    public Lake commit() {
        Map<Table, PartWriter> writers = new EnumMap<>(Table.class);
        for (Map.Entry<String, Row> row : rows) {
            if (row.getValue() instanceof RunRow run && run.jitSettings == null) {
                run.jitSettings = Configuration.of(run.runtime, run.runtimeVersion, run.flags, run.labels, null);
            }
            writers.computeIfAbsent(Table.of(row.getValue()), lake::newPart).add(row.getKey(), row.getValue());
        }
        List<Part> parts = writers.values().stream().map(PartWriter::finish).toList();
        writers.values().forEach(PartWriter::close);
        lake.tryCommit(lake.snapshot(), new Commit("test", Instant.EPOCH, parts, List.of()));
        rows.clear();
        return lake;
    }

    /** Commits, and opens the lake with some selectors. */
    public Analysis open(String... where) {
        return Analysis.open(commit(), Selection.of(List.of(where)));
    }

    /** Some columns of each row, joined with {@code |}; all of them if none is named. */
    public static List<String> cells(Result result, String... columns) {
        List<String> names = columns.length == 0 ? result.columns() : List.of(columns);
        return result.lines().stream()
                .map(line -> String.join(
                        "|",
                        names.stream()
                                .map(name -> String.valueOf(line.get(name)))
                                .toList()))
                .toList();
    }
}
