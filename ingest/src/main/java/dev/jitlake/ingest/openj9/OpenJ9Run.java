package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The run of one JVM or JITServer: one text, or a log and the console that has its statistics. */
record OpenJ9Run(Trace main, @Nullable Trace console) implements RunPlan {
    @Override
    public String runId() {
        return Ids.run("openj9", main.probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return console == null ? List.of(main) : List.of(main, console);
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        Compilations compilations = new Compilations(sink);
        LineParser log = parse(main, compilations);
        compilations.finish();
        LineParser printed = console == null ? log : parse(console, compilations);
        printed.statistics.emit(log.statistics, console == null ? main : console, sink);
        sink.add(
                new CounterRow("unknown_lines", null, log.unknownLines + (console == null ? 0 : printed.unknownLines)));
        sink.add(new CounterRow("unknown_tokens", null, log.unknownTokens));
        sink.count(CounterRow.CODE_CACHE_FULL, log.cachesFull > 0, log.cachesFull);
        reportGaps(log, printed.statistics, compilations);

        RunRow run = new RunRow(RunKind.PROCESS, "openj9", new TreeMap<>(labels), new TreeMap<>());
        log.header.applyTo(run, sink);
        // A tree is written within its compilation, and so within its time.
        run.instrumentation = log.hasTrees ? "vlog+inlining" : log.outline().isLog() ? "vlog" : "statistics";
        for (Trace trace : traces()) {
            Role role = Outline.of(trace).role();
            if (role != null) {
                run.labels.putIfAbsent(Role.LABEL, role.label());
            }
        }
        return run;
    }

    private static LineParser parse(Trace trace, Compilations compilations) throws IOException {
        try (Content content = trace.open()) {
            Lines lines = new Lines(content);
            LineParser parser = new LineParser(lines, compilations);
            for (String line = lines.next(); line != null; line = lines.next()) {
                parser.add(LogText.of(line));
            }
            parser.report(trace);
            return parser;
        }
    }

    private void reportGaps(LineParser log, Statistics statistics, Compilations compilations) {
        long logged = log.outline().total();
        long counted = statistics.compilations.values().stream()
                .mapToLong(Long::longValue)
                .sum();
        if (log.hasEnds && logged < counted) {
            main.partial("the log has " + logged + " of the " + counted + " compilations that the statistics count");
        }
        if (compilations.brokenTrees() > 0) {
            main.partial("lines are missing from " + Trace.count(compilations.brokenTrees(), "inline tree"));
        }
        if (log.hasCompilations() && !log.hasEnds) {
            main.remark("no compilation ends in this log; add compilePerformance to -Xjit:verbose={...}");
        }
    }
}
